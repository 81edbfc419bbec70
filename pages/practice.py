"""Exercises to do by hand, which mark themselves."""

from playground.panels import site
from playground.practice.panels.controls import practice_controls
from playground.practice.panels.stage import practice_stage


def practice_page() -> None:
    with site.beside(practice_controls):
        practice_stage()


site.start("practice")
site.live(practice_page)
