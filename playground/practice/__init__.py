"""Seeded exercises, their marking, and sheets of them to print."""

from playground.practice.assignment import KINDS, LAST_SEED, Assignment
from playground.practice.exercise import Exercise, Own
from playground.practice.marking import Choice, Mark
from playground.practice.sheet import answer_key, question_sheet, series

__all__ = [
    "KINDS",
    "LAST_SEED",
    "Assignment",
    "Choice",
    "Exercise",
    "Mark",
    "Own",
    "answer_key",
    "question_sheet",
    "series",
]
