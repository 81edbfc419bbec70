"""Everything on the ID3 page."""

import zlib
from dataclasses import replace
from typing import Any, Literal, Self

from pydantic import Field, NonNegativeInt

from mlcore import ReadOptions
from playground.scene.knn.model import Seed
from playground.scene.record import Record
from playground.scene.tree.content import Content

Panel = Literal["tree", "table", "classify", "rules", "windowing", "test", "prune", "export"]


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


class Forced(Record):
    """The user's choice at the end of a path: an attribute, or None for a leaf."""

    path: tuple[tuple[str, str], ...]
    attribute: str | None


class TreeScene(Record):
    source: Source
    criterion: Literal["gain", "gain_ratio", "gini"] = "gain"
    max_depth: NonNegativeInt | None = None
    stop_at_zero_gain: bool = False
    forced: tuple[Forced, ...] = Field(default=(), max_length=1000)
    notation: Literal["quinlan", "mitchell", "russell-norvig", "li-hang"] = "quinlan"

    panel: Panel = "tree"
    working: bool = False
    # Nodes are named by their depth-first position.
    step: NonNegativeInt | None = None
    selected: NonNegativeInt = 0
    top: NonNegativeInt = 0
    toggled: frozenset[NonNegativeInt] = frozenset()
    row: dict[str, str] = Field(default_factory=dict)

    window: int = Field(default=4, ge=1)
    window_add: int | None = Field(default=None, ge=1)
    window_seed: Seed = 0
    window_round: NonNegativeInt = 0

    held_out: Literal["split", "rows", "file"] = "split"
    test_percent: int = Field(default=30, ge=5, le=90)
    test_seed: Seed = 0
    test_rows: str = Field(default="", max_length=2000)
    test_file: Source | None = None
    folds: int = Field(default=5, ge=2, le=20)
    strict: bool = False
    prune_step: NonNegativeInt = 0
