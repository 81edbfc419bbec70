"""Exercises to do by hand, which mark themselves."""

from playground.ui import site
from playground.ui.practice import assignment, practice_controls, practice_stage

site.start("practice")
site.layout(practice_controls, practice_stage, assignment)
