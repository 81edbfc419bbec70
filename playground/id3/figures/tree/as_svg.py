"""A picture as an SVG file, on white, for printing and slides."""

from xml.etree.ElementTree import Element, SubElement, tostring

from playground.charts.style import ACCENT, INK, PANEL, PAPER
from playground.document.render import one_line
from playground.id3.figures.tree.lettering import text_width
from playground.id3.figures.tree.shapes import CORNER, Pen, Picture, Text

ON_PAPER = {INK: "#1d2129", PAPER: "#ffffff", PANEL: "#f1f3f6", ACCENT: "#1f6fb2"}
FONTS = "'Source Sans 3', 'Source Sans Pro', Helvetica, Arial, sans-serif"


def as_svg(picture: Picture, title: str) -> str:
    svg = Element(
        "svg",
        {"font-family": FONTS, "text-anchor": "middle", "style": "white-space:pre"},
        xmlns="http://www.w3.org/2000/svg",
        role="img",
        width=str(picture.width),
        height=str(picture.height),
        viewBox=f"0 0 {picture.width} {picture.height}",
    )
    SubElement(svg, "title").text = one_line(title)
    SubElement(svg, "rect", width="100%", height="100%", fill=ON_PAPER[PAPER])
    for line in picture.lines:
        points = " ".join(f"{x:.1f},{y:.1f}" for x, y in line.points)
        SubElement(svg, "polyline", _stroke(line.pen), points=points, fill="none")
    for box in picture.boxes:
        place = {name: f"{value:.1f}" for name, value in box.place._asdict().items()}
        SubElement(svg, "rect", place | _stroke(box.pen), rx=str(CORNER), fill=_colour(box.fill))
    for text in picture.texts:
        SubElement(svg, "text", _lettering(text)).text = text.text
    return tostring(svg, encoding="unicode")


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
        "font-weight": "600" if text.bold else "400",
        "fill": _colour(text.colour),
    }
    if text.text.isascii():
        # The reader may lack Source Sans, and a wider font would spill out of the boxes.
        settings["textLength"] = f"{text_width(text.text, text.size, text.bold):.1f}"
        settings["lengthAdjust"] = "spacingAndGlyphs"
    return settings
