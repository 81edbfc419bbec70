"""An exercise's pictures as SVG, with and without the answer."""

from xml.etree.ElementTree import Element, SubElement, tostring

from playground.charts.style import FONTS, INK, ON_PAPER, PAPER
from playground.document.render import one_line
from playground.document.words import shortened
from playground.id3.figures.tree import tree_svg
from playground.id3.words import NOTATIONS
from playground.knn.figures.as_svg import as_svg
from playground.knn.figures.plane import plane_layers
from playground.knn.figures.plane.points import legend_traces
from playground.knn.lab import KnnLab
from playground.knn.layouts import layout_of
from playground.practice.colouring import CELLS, SIDE, STEPS, Colouring
from playground.practice.exercise import Exercise
from playground.practice.growing import Growing

CELL, MARGIN = 60, 44


def picture(exercise: Exercise, answered: bool = False) -> str | None:
    key, lab = exercise.key, exercise.lab
    if isinstance(key, Colouring):
        return _grid(key, answered)
    if isinstance(lab, KnnLab):
        if not exercise.plane:
            return None
        layers = plane_layers(lab, layout_of(lab, reveal=False), reveal=False)
        return as_svg(layers, legend_traces(lab.scene), "The points")
    tree = lab.tree if answered and isinstance(key, Growing) else exercise.tree
    return tree_svg(tree, "The tree", NOTATIONS[lab.scene.notation], printed=True) if tree else None


def _grid(key: Colouring, answered: bool) -> str:
    scene, side, ink = key.lab.scene, CELL * SIDE, ON_PAPER[INK]
    width = str(side + MARGIN + 2)
    svg = Element("svg", {"font-family": FONTS, "font-size": "14", "text-anchor": "middle"})
    svg.attrib |= {"xmlns": "http://www.w3.org/2000/svg", "role": "img", "fill": ink}
    svg.attrib |= {"width": width, "height": width, "viewBox": f"0 -1 {width} {width}"}
    SubElement(svg, "title").text = "The grid"
    SubElement(svg, "rect", width="100%", height="100%", fill=ON_PAPER[PAPER])

    def write(text: object, x: float, y: float, **look: str) -> None:
        SubElement(svg, "text", look, x=f"{x:g}", y=f"{y:g}").text = one_line(text)

    styles, points = dict(zip(scene.classes, scene.styles, strict=True)), key.points
    for cell, (x, y) in CELLS.items():
        left, top = MARGIN + (x - 1) * CELL, side - y * CELL
        classes = key.right[cell] if answered else []
        fill = styles[classes[0]].colour if len(classes) == 1 else "none"
        box = {"x": str(left), "y": str(top), "width": str(CELL), "height": str(CELL)}
        SubElement(svg, "rect", box | {"fill-opacity": "0.25"}, fill=fill, stroke=ink)
        write("".join(styles[name].glyph for name in classes), left + CELL / 2, top + CELL - 5)
        if cell in points:
            number, label = points[cell]
            style = scene.styles[label]
            write(style.glyph, left + CELL / 2 - 6, top + CELL / 2 + 5, fill=style.colour)
            write(number, left + CELL / 2 + 7, top + CELL / 2 + 5)
    for step in STEPS:
        write(step, MARGIN + (step - 0.5) * CELL, side + 17)
        write(step, MARGIN - 10, side - (step - 0.5) * CELL + 5)
    across, up = (shortened(name, 36) for name in scene.points.features)
    write(across, MARGIN + side / 2, side + 37)
    write(up, -side / 2, 14, transform="rotate(-90)")
    return tostring(svg, encoding="unicode")
