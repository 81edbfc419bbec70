"""The picture's layers as one SVG file, on white.

Plotly makes pictures only in a browser, and the command, the printable solution and notebooks have
none. So this draws the few kinds of trace that the layers use.
"""

import base64
import html
import math
from collections.abc import Iterator, Sequence
from itertools import repeat
from typing import Any
from xml.etree.ElementTree import Element, SubElement, tostring

import numpy as np

from playground.charts.style import (
    FONTS,
    INK,
    MUTED,
    ON_PAPER,
    PAPER,
    Figure,
    PlotlyTrace,
    number_colours,
)
from playground.document.render import one_line
from playground.document.words import as_typed
from playground.knn.figures.plane.frame import round_numbers

SIDE = 560
TEXT = 14
LINE_HEIGHT = 22
FAR = 1e6  # pixels; viewers lose lines that run much further


def _corners(count: int, radii: Sequence[float] = (1,), turn: float = 0) -> np.ndarray:
    angles = 2 * np.pi * (np.arange(count) + turn) / count
    return np.resize(radii, count)[:, None] * np.column_stack([np.sin(angles), -np.cos(angles)])


_CROSS = 0.4 * np.array(
    [
        (x * a - y * b, x * b + y * a)
        for a, b in ((1, 0), (0, 1), (-1, 0), (0, -1))
        for x, y in ((3, -1), (3, 1), (1, 1))
    ]
)
OUTLINES = {
    "square": _corners(4, [math.sqrt(2)], 0.5),
    "diamond": _corners(4, [1.3]),
    "triangle-up": _corners(3, [1.1]),
    "triangle-down": -_corners(3, [1.1]),
    "pentagon": _corners(5),
    "star": _corners(10, [1.4, 0.55]),
    "cross": _CROSS,
    "x": _CROSS @ np.array([[1, 1], [-1, 1]]) / math.sqrt(2),
}


def as_svg(layers: Sequence[Figure], legend: Sequence[PlotlyTrace], title: str) -> str:
    layout = layers[0]["layout"]
    left, right, top, bottom = (layout["margin"][side] for side in "lrtb")
    svg = Element("svg", {"font-family": FONTS, "font-size": str(TEXT), "fill": ON_PAPER[INK]})
    SubElement(svg, "title").text = one_line(title)
    SubElement(svg, "rect", width="100%", height="100%", fill=ON_PAPER[PAPER])
    top += _legend(svg, legend, left)
    sheet = SubElement(svg, "g", transform=f"translate({left} {top})")
    plane = _Plane(sheet, layout)
    for trace in (*layer["data"] for layer in layers):
        plane.draw(trace)
    width, height = left + SIDE + right + TEXT, top + SIDE + bottom + 4
    size = {"width": str(width), "height": str(height), "viewBox": f"0 0 {width} {height}"}
    svg.attrib |= size | {"xmlns": "http://www.w3.org/2000/svg", "role": "img"}
    return tostring(svg, encoding="unicode")


class _Plane:
    def __init__(self, sheet: Element, layout: dict[str, Any]) -> None:
        self.sheet, self.right = sheet, layout["margin"]["r"]
        self.low, high = np.array([layout["xaxis"]["range"], layout["yaxis"]["range"]]).T
        self.spans = high - self.low
        square = {"width": str(SIDE), "height": str(SIDE)}
        self.inside = SubElement(sheet, "svg", square)  # which clips what it holds
        for image in layout["images"]:
            source = f"data:image/png;base64,{base64.b64encode(image['source']).decode()}"
            SubElement(self.inside, "image", square, href=source, preserveAspectRatio="none")
        for place, name in enumerate(["xaxis", "yaxis"]):
            self._axis(layout[name], place, layout["margin"]["l"])
        if layout["xaxis"].get("visible", True):
            SubElement(sheet, "rect", square, fill="none", stroke=MUTED)

    def pixels(self, xs: Any, ys: Any) -> np.ndarray:
        shares = (np.array([xs, ys], float).T - self.low) / self.spans
        return shares * [SIDE, -SIDE] + [0, SIDE]

    def _axis(self, axis: dict[str, Any], place: int, margin: int) -> None:
        if not axis.get("visible", True):
            return
        values = axis.get("tickvals") or round_numbers(*axis["range"])
        texts = axis.get("ticktext") or map(as_typed, values)
        at: Any = self.pixels(values, values)[:, place] if axis.get("showticklabels", True) else []
        for pixel, text in zip(at, texts, strict=False):
            line = f"M{pixel:.1f} 0V{SIDE}" if place == 0 else f"M0 {pixel:.1f}H{SIDE}"
            if axis.get("showgrid", True):
                SubElement(self.inside, "path", d=line, stroke=MUTED, opacity="0.2")
            spot, side = [((pixel, SIDE + 4), "bottom center"), ((-5, pixel), "middle left")][place]
            label = _text(self.sheet, spot, text, side)
            if place == 0 and axis.get("tickangle"):
                turn = f"rotate({axis['tickangle']} {pixel:.1f} {SIDE + 8})"
                label.attrib |= {"transform": turn, "text-anchor": "end"}
        title = axis["title"]["text"]
        if place == 0:
            _text(self.sheet, (SIDE / 2, SIDE + (84 if axis.get("tickangle") else 34)), title)
        else:
            _text(self.sheet, (-SIDE / 2, 12 - margin), title).set("transform", "rotate(-90)")

    def draw(self, trace: PlotlyTrace) -> None:
        marker, mode = trace.get("marker", {}), trace["mode"]
        if marker.get("showscale"):
            return self._colour_bar(marker)
        spots = self.pixels(trace["x"], trace["y"])
        group = SubElement(self.inside, "g", opacity=str(trace.get("opacity", 1)))
        if "lines" in mode:
            pen = _stroke(trace["line"]) | {"fill": "none"}
            SubElement(group, "path", pen, d="".join(_path(spots)))
        if "markers" in mode and marker.get("opacity", 1):
            _markers(group, spots, marker)
        if "text" in mode:
            font, gap = trace.get("textfont", {}), marker.get("size", 0) / 2
            group.attrib |= {
                "font-size": str(font.get("size", TEXT)),
                "paint-order": "stroke",
                "stroke-width": "3",
                "stroke-linejoin": "round",
            }
            group.attrib |= {"font-weight": str(font.get("weight", 400)), "stroke": ON_PAPER[PAPER]}
            for spot, text, side in zip(
                spots, trace["text"], _each(trace["textposition"]), strict=False
            ):
                if text and (np.abs(spot) < FAR).all():
                    _text(group, spot, text, side, gap)
        return None

    def _colour_bar(self, marker: dict[str, Any]) -> None:
        low, high, left = marker["cmin"], marker["cmax"], SIDE + 10
        steps = SIDE // 4
        for step, colour in enumerate(number_colours(np.linspace(1, 0, steps))):
            place = {"x": str(left), "y": str(4 * step), "width": "14", "height": "4.5"}
            SubElement(self.sheet, "rect", place, fill=colour)
        for value in round_numbers(low, high):
            spot = (left + 18, SIDE * (high - value) / (high - low))
            _text(self.sheet, spot, as_typed(value), "middle right")
        title = _text(
            self.sheet, (-SIDE / 2, SIDE + self.right), marker["colorbar"]["title"]["text"]
        )
        title.set("transform", "rotate(-90)")


def _path(spots: np.ndarray) -> Iterator[str]:
    """A gap in the numbers lifts the pen. A far end is drawn nearer, in the same direction."""
    command = "M"
    for x, y in spots.tolist():
        if math.isnan(x + y):
            command = "M"
        else:
            nearer = FAR / max(abs(x), abs(y), FAR)
            yield f"{command}{x * nearer:.1f} {y * nearer:.1f}"
            command = "L"


def _markers(parent: Element, spots: np.ndarray, marker: dict[str, Any]) -> None:
    symbol, colours = marker["symbol"].removesuffix("-open"), _each(marker["color"])
    if "colorscale" in marker:
        colours = number_colours(
            (marker["color"] - marker["cmin"]) / (marker["cmax"] - marker["cmin"])
        )
    group = SubElement(parent, "g", _stroke({"color": INK} | marker["line"]))
    for spot, size, colour in zip(spots, _each(marker["size"]), colours, strict=False):
        if not (np.abs(spot) < FAR).all():
            continue
        paint = {"fill": ON_PAPER.get(colour, colour)}
        if symbol != marker["symbol"]:
            paint = {"fill": "none", "stroke": paint["fill"]}
        if symbol == "circle":
            SubElement(
                group, "circle", paint, cx=f"{spot[0]:.1f}", cy=f"{spot[1]:.1f}", r=f"{size / 2:g}"
            )
        else:
            SubElement(
                group, "path", paint, d="".join(_path(spot + OUTLINES[symbol] * size / 2)) + "Z"
            )


def _legend(svg: Element, legend: Sequence[PlotlyTrace], left: int) -> int:
    """Draws the classes above the plane, and gives the height that they take."""
    x, y = 0.0, LINE_HEIGHT / 2
    for trace in legend:
        width = 34 + 0.62 * TEXT * sum(
            2 - letter.isascii() for letter in html.unescape(trace["name"])
        )
        if x and x + width > SIDE:
            x, y = 0, y + LINE_HEIGHT
        _markers(svg, np.array([[left + x + 7, y]]), trace["marker"])
        _text(svg, (left + x + 18, y), trace["name"], "middle right")
        x += width
    return int(y + LINE_HEIGHT / 2) if legend else 0


def _text(
    parent: Element, spot: Any, text: str, side: str = "middle center", gap: float = 0
) -> Element:
    """`text` and `side` are as Plotly takes them."""
    up, across = side.split()
    anchor, dx = {"left": ("end", -gap), "center": ("middle", 0), "right": ("start", gap)}[across]
    dy = {"top": -gap - 3, "middle": 0.35 * TEXT, "bottom": gap + 0.9 * TEXT}[up]
    place = {"x": f"{spot[0] + dx:.1f}", "y": f"{spot[1] + dy:.1f}", "text-anchor": anchor}
    element = SubElement(parent, "text", place)
    element.text = one_line(html.unescape(text))
    return element


def _stroke(line: dict[str, Any]) -> dict[str, str]:
    dashes = {"stroke-dasharray": "5 4"} if line.get("dash") else {}
    colour = ON_PAPER.get(line["color"], line["color"])
    return {"stroke": colour, "stroke-width": str(line["width"]), **dashes}


def _each(setting: Any) -> Any:
    """Plotly takes one value for all points, or one for each."""
    return repeat(setting) if isinstance(setting, str | int | float) else setting
