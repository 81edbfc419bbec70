from playground.ui.site import navigation

navigation().run()
