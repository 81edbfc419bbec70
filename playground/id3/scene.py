"""Everything on the ID3 page."""

from typing import Annotated, Literal

from pydantic import BeforeValidator, Field, NonNegativeInt

from playground.id3.words.notation import notation_name
from playground.tables.source import Source
from playground.work.record import Record, Seed

Panel = Literal["tree", "table", "classify", "rules", "windowing", "test", "prune", "export"]


class Forced(Record):
    """The user's choice at the end of a path: an attribute, or None for a leaf."""

    path: tuple[tuple[str, str], ...]
    attribute: str | None


class ID3Scene(Record):
    source: Source
    criterion: Literal["gain", "gain_ratio", "gini"] = "gain"
    max_depth: NonNegativeInt | None = None
    stop_at_zero_gain: bool = False
    forced: tuple[Forced, ...] = Field(default=(), max_length=1000)
    use: Literal["grown", "pruned", "windowed"] = "grown"
    notation: Annotated[str, BeforeValidator(notation_name)] = "info"

    panel: Panel = "tree"
    working: bool = False
    code: bool = False
    # Nodes are named by their depth-first position.
    step: int | None = Field(default=None, ge=-1)  # at -1 the root is not yet decided
    selected: NonNegativeInt = 0
    top: NonNegativeInt = 0
    toggled: frozenset[NonNegativeInt] = frozenset()
    row: dict[str, str] = Field(default_factory=dict)
    new_rows: Source | None = None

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
