"""Seeded exercises, their marking, and sheets of them to print."""

from playground.explain.practice.assignment import KINDS, LAST_SEED, Assignment
from playground.explain.practice.exercise import Exercise, Own
from playground.explain.practice.marking import Choice, Mark
from playground.explain.practice.sheet import answer_key, question_sheet, series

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
