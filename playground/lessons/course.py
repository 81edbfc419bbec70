"""How far a visitor has come in the lessons."""

from typing import Any

from playground.knn.scene import Query
from playground.lessons.model import Value
from playground.work.record import Record


class Progress(Record):
    """One lesson, as the visitor left it."""

    edition: str = ""  # of the lesson's file, since the rest means nothing in another
    value: Value
    revealed: bool = False
    predicted: int | None = None  # a place among the options
    queries: tuple[Query, ...] | None = None  # once they have been moved


class Course(Record):
    current: str = ""
    begun: dict[str, Progress] = {}  # noqa: RUF012

    def with_progress(self, **changes: Any) -> Course:
        """With the current lesson's progress changed."""
        changed = self.begun[self.current].but(**changes)
        return self.but(begun=self.begun | {self.current: changed})
