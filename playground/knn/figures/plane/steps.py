"""What the picture shows of one query before the vote."""

import numpy as np

from playground.charts.style import INK, MUTED, PAPER, PlotlyTrace
from playground.document.words import measure
from playground.knn.figures.plane.frame import labels_at, trace_at
from playground.knn.figures.plane.points import MOST_NAMED, markers
from playground.knn.figures.plane.queries import HALO, MOST_LINES, neighbour_traces, spokes
from playground.knn.lab import Answer, KnnLab
from playground.knn.layouts import Layout
from playground.knn.scene import QueryStep
from playground.knn.words.steps import MOST_SORTED, ordinal

MOST_LABELLED = 14
FAINT = {"color": MUTED, "width": 0.8}


def step_traces(lab: KnnLab, layout: Layout, answer: Answer, step: int) -> list[PlotlyTrace]:
    draw = {QueryStep.MEASURE: _measured, QueryStep.SORT: _sorted, QueryStep.KEEP: _kept}.get(
        QueryStep(step)
    )
    return draw(lab, layout, answer) if draw else []


def _measured(lab: KnnLab, layout: Layout, answer: Answer) -> list[PlotlyTrace]:
    rows = np.setdiff1d(layout.drawn, lab.test)
    lines = spokes(layout, answer, rows[:: 1 + len(rows) // MOST_LINES])
    traces = [trace_at(lines, mode="lines", line=FAINT, opacity=1 if len(rows) < 60 else 0.5)]
    if len(rows) <= MOST_LABELLED:
        rows, ranking = lab.nearest(answer, len(rows))
        places = 0.35 * layout.star(answer.query) + 0.65 * layout.spots[rows]
        traces.append(
            _labels(
                layout,
                places,
                list(map(measure, ranking.distances)),
                np.full(len(rows), "middle center"),
            )
        )
    return traces


def _sorted(lab: KnnLab, layout: Layout, answer: Answer) -> list[PlotlyTrace]:
    rows, _ = lab.nearest(answer, MOST_SORTED)
    spots = layout.spots[rows]
    # Each rank stands beyond its point, where the lines are furthest apart, or opposite its name.
    right, up = (spots >= layout.star(answer.query)).T
    if len(layout.drawn) <= MOST_NAMED:
        up = ~up & (layout.kind == "distances")
    sides = np.char.add(np.where(up, "top ", "bottom "), np.where(right, "right", "left"))
    ranks = [ordinal(place + 1) for place in range(len(rows))]
    lines = trace_at(spokes(layout, answer, rows), mode="lines", line=FAINT)
    return [lines, _labels(layout, spots, ranks, sides)]


def _kept(lab: KnnLab, layout: Layout, answer: Answer) -> list[PlotlyTrace]:
    """The points that do not vote fade behind a veil."""
    x0, x1, y0, y1 = layout.view
    corners = np.array([(x0, y0), (x1, y0), (x1, y1), (x0, y1), (x0, y0)])
    veil = trace_at(corners, mode="none", fill="toself", fillcolor=PAPER, opacity=0.7)
    voters = markers(lab.scene, layout, answer.rows[:MOST_LINES])
    return [veil, *neighbour_traces(lab, layout, others=False), *voters]


def _labels(layout: Layout, spots: np.ndarray, texts: list[str], sides: np.ndarray) -> PlotlyTrace:
    font = {"size": 14, "color": INK, "weight": 600, "shadow": HALO}
    return labels_at(spots, texts, layout.view, textposition=sides.tolist(), textfont=font)
