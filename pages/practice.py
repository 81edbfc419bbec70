"""Exercises to do by hand, which mark themselves."""

from playground.ui import site
from playground.ui.practice.controls import practice_controls
from playground.ui.practice.desk import assignment
from playground.ui.practice.stage import practice_stage

site.start("practice")
site.layout(practice_controls, practice_stage, assignment)
