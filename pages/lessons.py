"""Short lessons, each with a prediction to make and a figure to try."""

from playground.lessons.panels.stage import lesson_stage
from playground.panels import site

site.start("lessons")
site.live(lesson_stage)
