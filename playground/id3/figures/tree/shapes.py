"""A picture as plain shapes, in pixels from the top left. Plotly and SVG both draw these."""

from dataclasses import dataclass, field
from typing import Any, NamedTuple

from playground.charts.style import MUTED

CORNER = 6
LARGE, SMALL = 16, 14
LINE = 16

Spot = tuple[float, float]


class Pen(NamedTuple):
    colour: str = MUTED
    width: float = 1.25
    dashed: bool = False


class Rectangle(NamedTuple):
    x: float
    y: float
    width: float
    height: float

    def grown(self, by: float) -> Rectangle:
        return Rectangle(self.x - by, self.y - by, self.width + 2 * by, self.height + 2 * by)

    @property
    def corners(self) -> list[Spot]:
        right, bottom = self.x + self.width, self.y + self.height
        return [(self.x, self.y), (right, self.y), (right, bottom), (self.x, bottom)]


class Box(NamedTuple):
    place: Rectangle
    pen: Pen
    fill: str = "rgba(0,0,0,0)"


class Line(NamedTuple):
    points: list[Spot]
    pen: Pen


class Patch(NamedTuple):
    points: list[Spot]
    fill: str


class Dot(NamedTuple):
    """A marker. Outside the legend, it is a row of the table in a node."""

    x: float
    y: float
    size: float
    colour: str
    symbol: str
    row: int = -1
    node: int = -1


class Text(NamedTuple):
    """One line of literal text, centred on (x, y)."""

    x: float
    y: float
    text: str
    size: float = SMALL
    bold: bool = False


class Target(NamedTuple):
    """A place to press. `label` is never cut, and `more` is what the action needs to know."""

    node: int
    action: str
    place: Rectangle
    label: str
    more: dict[str, Any] | None = None


@dataclass
class Picture:
    """The lists are painted in this order."""

    width: float = 0
    height: float = 0
    ribbons: list[Patch] = field(default_factory=list)
    lines: list[Line] = field(default_factory=list)
    boxes: list[Box] = field(default_factory=list)
    bars: list[Patch] = field(default_factory=list)
    dots: list[Dot] = field(default_factory=list)
    texts: list[Text] = field(default_factory=list)
    targets: list[Target] = field(default_factory=list)

    def paste(self, inset: Picture, left: float, top: float, node: int = -1) -> None:
        """Copy the bars, dots and text of a smaller picture."""
        self.bars += [
            Patch([(left + x, top + y) for x, y in points], fill) for points, fill in inset.bars
        ]
        self.dots += [d._replace(x=left + d.x, y=top + d.y, node=node) for d in inset.dots]
        self.texts += [t._replace(x=left + t.x, y=top + t.y) for t in inset.texts]


def centred(x: float, top: float, width: float, height: float) -> Rectangle:
    return Rectangle(x - width / 2, top, width, height)
