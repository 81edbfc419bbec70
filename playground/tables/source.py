"""A table's file."""

from dataclasses import replace
from typing import Any, Self

from pydantic import Field

from mlcore import ReadOptions
from playground.tables.content import Content
from playground.work.record import Record


class Source(Record):
    """A table's file as it was given, and the user's say on how to read it."""

    name: str = Field(max_length=200)
    content: Content
    options: ReadOptions = ReadOptions()

    @property
    def weight(self) -> int:
        return len(self.content)

    def read_with(self, **changes: Any) -> Self:
        """Override a guess. Choices that rested on the old one are guessed afresh."""
        options = ReadOptions() if "sheet" in changes else self.options
        options = replace(options, target=None, columns=None, numeric=None)
        return self.but(options=replace(options, **changes))
