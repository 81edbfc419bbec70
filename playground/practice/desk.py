"""Which exercise is open, and what the student has done with it."""

from playground.practice.assignment import Assignment
from playground.work.record import Record


class Attempt(Record):
    """The mark is not kept, since it follows from the answer."""

    exercise: str = ""  # which one it is an attempt at
    answer: str | None = None
    solved: bool = False  # whether the solution is open


class Desk(Record):
    assignment: Assignment = Assignment()
    attempt: Attempt = Attempt()
