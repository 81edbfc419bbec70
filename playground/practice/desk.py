"""Which exercise is open, what the student has done with it, and the teacher's sheet."""

from pydantic import Field

from playground.practice.assignment import Assignment
from playground.practice.sheets.sheet import SheetPlan
from playground.work.record import Record


class Attempt(Record):
    """Marks are not kept, since they follow from the answers."""

    exercise: str = ""  # the fingerprint of the one that it is an attempt at
    answer: str | None = None
    choices: tuple[str, ...] = ()  # at a tree's nodes, in turn
    colours: dict[str, str] = Field(default_factory=dict)  # of a grid's cells
    marked: dict[str, str] | None = None  # the colours when Check was last pressed
    solved: bool = False  # whether the solution is open


class Desk(Record):
    assignment: Assignment = Assignment()
    attempt: Attempt = Attempt()
    sheet: SheetPlan = SheetPlan()

    def attempt_at(self, exercise: str) -> Attempt:
        return self.attempt if self.attempt.exercise == exercise else Attempt(exercise=exercise)
