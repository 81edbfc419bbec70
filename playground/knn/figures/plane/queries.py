"""Queries, with their captions, lines and ball."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from playground.charts.style import INK, MUTED, PAPER, PlotlyTrace, literal
from playground.knn.figures.plane.frame import trace_at
from playground.knn.figures.plane.points import markers
from playground.knn.lab import Answer, KnnLab
from playground.knn.layouts import Layout, ball_of
from playground.knn.scene import KnnScene
from playground.knn.words.answer import caption, outcome

MOST_LINES = 500
HALO = ", ".join([f"0 0 3px {PAPER}"] * 4)  # keeps text legible over lines


def neighbour_traces(lab: KnnLab, layout: Layout, others: bool = True) -> list[PlotlyTrace]:
    """The selected query's ball and lines to its neighbours, and the other queries' lines."""
    traces = []
    for answer in _answers(lab, layout):
        selected, rows = answer is lab.answer, answer.rows[:MOST_LINES]
        line = {"color": INK if selected else MUTED, "width": 1.6 if len(rows) < 40 else 0.5}
        if selected or others:
            traces.append(trace_at(spokes(layout, answer, rows), mode="lines", line=line))
        if selected and (ball := ball_of(lab, layout, answer)) is not None:
            dashed = {"color": INK, "width": 1.6, "dash": "5px,4px"}
            traces.append(trace_at(ball, mode="lines", line=dashed))
        if len(layout.drawn) < len(lab.training):  # a sample may lack the neighbours
            traces += markers(lab.scene, layout, rows)
    return traces


def spokes(layout: Layout, answer: Answer, rows: np.ndarray) -> np.ndarray:
    ends = layout.spots[rows]
    start = np.broadcast_to(layout.star(answer.query), ends.shape)
    return np.stack([start, ends, np.full_like(ends, np.nan)], axis=1).reshape(-1, 2)


def answered_queries(lab: KnnLab, layout: Layout) -> list[PlotlyTrace]:
    answers = _answers(lab, layout)
    # A caption keeps clear of the neighbours, if they are close.
    heights = [layout.spots[a.rows, 1] - layout.star(a.query)[1] for a in answers]
    radii = [np.abs(height).max() for height in heights]
    return query_traces(lab.scene, layout, [outcome(lab.scene, a) for a in answers], radii)


def query_traces(
    scene: KnnScene, layout: Layout, outcomes: Sequence[float] = (), radii: Any = 0
) -> list[PlotlyTrace]:
    """Stars, in the colours of their classes or numbers if those are given."""
    if not layout.queries:
        return []
    star = {
        "symbol": "star",
        "color": [style.colour for style in scene.styles_of(outcomes)] or PAPER,
        "size": [22 if query == scene.query else 17 for query in layout.queries],
        "opacity": 1,
        "line": {"color": INK, "width": 1.5},
    }
    captions = [caption(scene, *pair) for pair in zip(layout.queries, outcomes, strict=False)]
    names = captions or [query.name for query in layout.queries]
    return [trace_at(layout.stars, mode="markers", marker=star), _captions(layout, names, radii)]


def _answers(lab: KnnLab, layout: Layout) -> list[Answer]:
    return [answer for answer in lab.answers if answer.query in layout.queries]


def _captions(layout: Layout, texts: list[str], radii: Any) -> PlotlyTrace:
    """A caption turns inwards near an edge."""
    spots, view = layout.stars, layout.view
    across, up = ((spots - view.centre) / view.spans).T
    height = view.spans[1]
    reach = np.where(np.less(radii, 0.12 * height), radii, 0)
    lift = np.maximum(reach + 0.012 * height, 0.03 * height)
    below = (up + lift / height > 0.44) | (layout.kind == "distances")
    sides = np.select([across > 0.35, across < -0.35], ["left", "right"], "center")
    return trace_at(
        spots + np.outer(np.where(below, -lift, lift), [0, 1]),
        mode="text",
        text=[literal(text) for text in texts],
        textposition=np.char.add(np.where(below, "bottom ", "top "), sides).tolist(),
        textfont={"size": 15, "weight": 600, "shadow": HALO},
    )
