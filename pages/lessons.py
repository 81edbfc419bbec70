from playground.ui import site

site.start("lessons")
