"""A table's file."""

import zlib
from dataclasses import replace
from typing import Any, Self

from pydantic import Field

from mlcore import ReadOptions
from playground.tables.content import Content
from playground.work.record import Record


class Source(Record):
    """A table's file as it was given, and the user's say on how to read it."""

    name: str = Field(max_length=200)
    about: str = Field(default="", max_length=2000)
    content: Content
    options: ReadOptions = ReadOptions()

    @property
    def weight(self) -> int:
        return len(self.content)

    @property
    def digest(self) -> str:
        """Tells one file from another."""
        return f"{len(self.content)} {zlib.crc32(self.content)}"

    def read_with(self, **changes: Any) -> Self:
        """Override a guess. Choices that rested on the old one are guessed afresh."""
        options = self.options
        if changes.keys() & {"sheet", "encoding", "separator", "header", "skip_rows"}:
            options = replace(options, target=None, columns=None, numeric=None)
        if "target" in changes and options.columns is None:
            changes.pop("columns", None)  # the old class may itself be a row label
        if "sheet" in changes:
            options = replace(options, skip_rows=None, header=None, decimal=None)
        return self.but(options=replace(options, **changes))
