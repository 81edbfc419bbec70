"""Short lessons, each with a prediction to make and a figure to try."""

from playground.ui import site
from playground.ui.lessons import lesson_stage

site.start("lessons")
site.live(lesson_stage)
