from playground.panels.site import navigation

navigation().run()
