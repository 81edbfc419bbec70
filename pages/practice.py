"""Exercises to do by hand, which mark themselves."""

from playground.ui import site
from playground.ui.practice.controls import practice_controls
from playground.ui.practice.stage import practice_stage


def practice_page() -> None:
    with site.beside(practice_controls):
        practice_stage()


site.start("practice")
site.live(practice_page)
