"""Explanations as plain blocks, so that the page, the exports and the command share them.

Every string is literal text, which `render` escapes. Only `Formula.pieces` is LaTeX, and users'
text never goes there.
"""

from collections.abc import Sequence
from dataclasses import dataclass

from playground.charts.style import ClassStyle

# Unicode keeps these two for a program's own use, so no table has a reason to hold them.
LOWER, RAISE = "\ufdd0", "\ufdd1"


def subscript(text: str) -> str:
    """Text that is set below the line, wherever in a block it stands."""
    return f"{LOWER}{text}{RAISE}"


@dataclass(frozen=True)
class Heading:
    text: str
    level: int = 2


@dataclass(frozen=True)
class Paragraph:
    text: str


@dataclass(frozen=True)
class Remark:
    """A smaller aside, such as the rule that settled a tie."""

    text: str


@dataclass(frozen=True)
class Formula:
    """`name`, then typeset pieces such as `= \\frac{5}{14}`. A line may break between pieces."""

    name: str
    pieces: Sequence[str]


@dataclass(frozen=True)
class Grid:
    """A table. `marked` rows are stressed; `bars` draws a share of 0 to 1 in each last cell.

    `dots` begin each row with its class's marker. A row lights up together with whatever has the
    same key in a picture.
    """

    header: Sequence[str]
    rows: Sequence[Sequence[str]]
    marked: Sequence[int] = ()
    bars: Sequence[float] = ()
    dots: Sequence[ClassStyle] = ()
    keys: Sequence[str] = ()


@dataclass(frozen=True)
class Shares:
    """One bar, divided among classes. Each part has a caption, such as `A: 3`."""

    captions: Sequence[str]
    amounts: Sequence[float]
    styles: Sequence[ClassStyle]


@dataclass(frozen=True)
class Listing:
    """Lines whose spacing matters, such as a tree in text."""

    text: str


Block = Heading | Paragraph | Remark | Formula | Grid | Shares | Listing
Document = list[Block]
