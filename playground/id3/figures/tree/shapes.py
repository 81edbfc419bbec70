"""A picture as plain shapes, in pixels from the top left. Plotly and SVG both draw these."""

from dataclasses import dataclass, field
from typing import NamedTuple

from playground.charts.style import INK, MUTED

CORNER = 6


class Pen(NamedTuple):
    colour: str = MUTED
    width: float = 1.25
    dashed: bool = False


class Rectangle(NamedTuple):
    x: float
    y: float
    width: float
    height: float

    def grown(self, by: float) -> "Rectangle":
        return Rectangle(self.x - by, self.y - by, self.width + 2 * by, self.height + 2 * by)


class Box(NamedTuple):
    place: Rectangle
    pen: Pen
    fill: str = "rgba(0,0,0,0)"


class Line(NamedTuple):
    points: list[tuple[float, float]]
    pen: Pen


class Text(NamedTuple):
    """One line of literal text, centred on (x, y)."""

    x: float
    y: float
    text: str
    size: float
    bold: bool = False
    colour: str = INK


class Target(NamedTuple):
    """A place to click. `action` is "select" or "toggle", and `label` is never cut."""

    node: int
    action: str
    place: Rectangle
    label: str


@dataclass
class Picture:
    width: int
    height: int
    lines: list[Line] = field(default_factory=list)
    boxes: list[Box] = field(default_factory=list)
    texts: list[Text] = field(default_factory=list)
    targets: list[Target] = field(default_factory=list)


def centred(x: float, top: float, width: float, height: float) -> Rectangle:
    return Rectangle(x - width / 2, top, width, height)
