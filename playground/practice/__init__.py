"""Seeded exercises, their marking, and sheets of them to hand out."""

from playground.practice.assignment import KINDS, LAST_SEED, Assignment
from playground.practice.draft import Own
from playground.practice.exercise import Exercise
from playground.practice.marking import Mark, MultipleChoice

__all__ = ["KINDS", "LAST_SEED", "Assignment", "Exercise", "Mark", "MultipleChoice", "Own"]
