"""Every file that the KNN page can be taken away as. The page and the command both use these."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from playground.charts.style import FONTS, INK, ON_PAPER, PAPER, Figure
from playground.document.blocks import Document, Heading, Remark
from playground.document.render import to_markdown, to_page, to_text
from playground.knn.figures.as_svg import SIDE, as_svg
from playground.knn.figures.plane import plane_layers
from playground.knn.figures.plane.points import legend_traces
from playground.knn.lab import KnnLab
from playground.knn.layouts import layout_of
from playground.knn.scene import KnnScene
from playground.knn.words.answer import answer_document
from playground.knn.words.picture import picture_remarks, picture_warnings
from playground.knn.words.question import conditions
from playground.knn.words.working import working_document

# A file has more room than the page.
MOST_WORKED, MOST_LISTED = 40, 1000


@dataclass(frozen=True)
class Export:
    title: str  # none, if only the command offers it
    suffix: str
    mime: str
    text: Callable[[KnnLab], str]
    needs_a_query: bool = True

    def write(self, lab: KnnLab) -> bytes:
        return self.text(lab).encode()


def working(lab: KnnLab) -> Document:
    workings = (working_document(lab, answer, MOST_WORKED, MOST_LISTED) for answer in lab.answers)
    return [*document for document in workings]


def picture(lab: KnnLab) -> str:
    layers = plane_layers(lab, layout_of(lab))
    return as_svg(layers, legend_traces(lab.scene), f"Nearest neighbours: {lab.scene.title}")


def picture_notes(lab: KnnLab) -> Document:
    layout = layout_of(lab)
    sentences = [*picture_warnings(lab, layout), *picture_remarks(lab, layout)]
    return [Remark(sentence) for sentence in sentences if sentence]


def png_settings(scene: KnnScene, layers: list[Figure]) -> dict[str, Any]:
    """What the browser needs to draw the layers as one figure, on white."""
    legend, margin = legend_traces(scene), layers[0]["layout"]["margin"]
    margin = margin | {"t": 10 + 22 * -(-len(legend) // 3), "r": margin["r"] + 14}
    layout = {
        "margin": margin,
        "width": SIDE + margin["l"] + margin["r"],
        "height": SIDE + margin["t"] + margin["b"],
        "showlegend": bool(legend),
        "legend": {"orientation": "h", "y": 1.01, "yanchor": "bottom"},
        "paper_bgcolor": PAPER,
        "font": {"color": INK, "size": 14, "family": FONTS},
    }
    theme = {name.removeprefix("var(")[:-1]: colour for name, colour in ON_PAPER.items()}
    return {"theme": theme, "legend": legend, "layout": layout}


def _title(lab: KnnLab) -> str:
    return f"KNN worked solution: {lab.scene.title}"


def _solution(lab: KnnLab) -> Document:
    return [*[Remark(lab.scene.about)] * bool(lab.scene.about), *conditions(lab), *working(lab)]


def _text(lab: KnnLab) -> str:
    return to_text([block for answer in lab.answers for block in answer_document(lab, answer)])


def _markdown(lab: KnnLab) -> str:
    return to_markdown([Heading(_title(lab), 1), *_solution(lab)])


def _html(lab: KnnLab) -> str:
    return to_page(_title(lab), [*picture_notes(lab), *_solution(lab)], [picture(lab)])


EXPORTS = {
    "text": Export("", ".txt", "text/plain", _text),
    "markdown": Export("Worked solution (Markdown)", ".md", "text/markdown", _markdown),
    "html": Export("Worked solution (printable HTML)", ".html", "text/html", _html),
    "svg": Export("Picture (SVG)", ".svg", "image/svg+xml", picture, needs_a_query=False),
}
