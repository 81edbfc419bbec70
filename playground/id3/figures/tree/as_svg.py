"""A picture as an SVG file, on white, for printing and slides."""

import math
from xml.etree.ElementTree import Element, SubElement, tostring

from playground.charts.style import FONTS, INK, ON_PAPER, PAPER
from playground.document.render import one_line
from playground.id3.figures.tree.lettering import text_width
from playground.id3.figures.tree.shapes import CORNER, Dot, Patch, Pen, Picture, Spot, Text

# Each marker as a polygon: its corners, its turn in degrees, and its outer and inner radius.
MARKERS = {
    "square": (4, 45, 1.35, 1.35),
    "diamond": (4, 0, 1.3, 1.3),
    "triangle-up": (3, 0, 1.25, 1.25),
    "triangle-down": (3, 180, 1.25, 1.25),
    "pentagon": (5, 0, 1.1, 1.1),
    "cross": (8, 0, 1.3, 0.55),
    "x": (8, 45, 1.4, 0.55),
}


def as_svg(picture: Picture, title: str) -> str:
    svg = Element(
        "svg",
        {"font-family": FONTS, "text-anchor": "middle", "style": "white-space:pre"},
        xmlns="http://www.w3.org/2000/svg",
        role="img",
        fill=ON_PAPER[INK],
        width=str(picture.width),
        height=str(picture.height),
        viewBox=f"0 0 {picture.width} {picture.height}",
    )
    SubElement(svg, "title").text = one_line(title)
    SubElement(svg, "rect", width="100%", height="100%", fill=ON_PAPER[PAPER])
    svg.extend(map(_patch, picture.ribbons))
    for line in picture.lines:
        SubElement(svg, "polyline", _stroke(line.pen), points=_points(line.points), fill="none")
    for box in picture.boxes:
        place = {name: f"{value:.1f}" for name, value in box.place._asdict().items()}
        SubElement(svg, "rect", place | _stroke(box.pen), rx=str(CORNER), fill=_colour(box.fill))
    svg.extend([*map(_patch, picture.bars), *map(_dot, picture.dots)])
    for text in picture.texts:
        SubElement(svg, "text", _lettering(text)).text = text.text
    return tostring(svg, encoding="unicode")


def _patch(patch: Patch) -> Element:
    # Measured from its first point, a shape takes far fewer digits in a large picture.
    left, top = patch.points[0]
    points = _points([(x - left, y - top) for x, y in patch.points])
    moved = f"translate({left:.1f},{top:.1f})"
    return Element("polygon", points=points, transform=moved, fill=_colour(patch.fill))


def _dot(dot: Dot) -> Element:
    if dot.symbol not in MARKERS:
        place = {"cx": f"{dot.x:.1f}", "cy": f"{dot.y:.1f}", "r": f"{dot.size / 2:.1f}"}
        return Element("circle", place, fill=_colour(dot.colour))
    corners, turn, *radii = MARKERS[dot.symbol]
    points = []
    for corner in range(corners):
        angle, radius = (
            math.radians(turn + 360 * corner / corners),
            radii[corner % 2] * dot.size / 2,
        )
        points.append((dot.x + radius * math.sin(angle), dot.y - radius * math.cos(angle)))
    return _patch(Patch(points, dot.colour))


def _points(points: list[Spot]) -> str:
    return " ".join(f"{round(x, 1):.9g},{round(y, 1):.9g}" for x, y in points)


def _colour(colour: str) -> str:
    return ON_PAPER.get(colour, colour)


def _stroke(pen: Pen) -> dict[str, str]:
    dashes = {"stroke-dasharray": "4 3"} if pen.dashed else {}
    return {"stroke": _colour(pen.colour), "stroke-width": str(pen.width), **dashes}


def _lettering(text: Text) -> dict[str, str]:
    settings = {
        "x": f"{text.x:.1f}",
        "y": f"{text.y + 0.34 * text.size:.1f}",
        "font-size": str(text.size),
    }
    if text.bold:
        settings["font-weight"] = "600"
    if text.text.isascii():
        # The reader may lack Source Sans, and a wider font would spill out of the boxes.
        settings["textLength"] = f"{text_width(text.text, text.size, text.bold):.1f}"
        settings["lengthAdjust"] = "spacingAndGlyphs"
    return settings
