"""What the picture shows of one query before the vote."""

import numpy as np

from playground.charts.style import INK, MUTED, PAPER, Trace
from playground.document.words import measure
from playground.knn.figures.plane.frame import labels_at, trace_at
from playground.knn.figures.plane.points import MOST_NUMBERED, class_marker, marker_size
from playground.knn.figures.plane.queries import HALO, MOST_LINES, neighbour_traces, spokes
from playground.knn.lab import Answer, KnnLab
from playground.knn.scene import Step
from playground.knn.words.steps import MOST_SORTED, ordinal

MOST_LABELLED = 12
FAINT = {"color": MUTED, "width": 0.8}


def step_traces(lab: KnnLab, answer: Answer, step: int) -> list[Trace]:
    draw = {Step.MEASURE: _measured, Step.SORT: _sorted, Step.KEEP: _kept}.get(Step(step))
    return draw(lab, answer) if draw else []


def _measured(lab: KnnLab, answer: Answer) -> list[Trace]:
    rows = lab.model.training
    lines = spokes(lab.scene, answer, rows[:: 1 + len(rows) // MOST_LINES])
    traces = [trace_at(lines, mode="lines", line=FAINT, opacity=1 if len(rows) < 60 else 0.5)]
    if len(rows) <= MOST_LABELLED:
        rows, ranking = lab.nearest(answer, len(rows))
        lines = spokes(lab.scene, answer, rows)
        places = 0.35 * lines[::3] + 0.65 * lines[1::3]
        traces.append(_labels(places, list(map(measure, ranking.distances)), "middle center"))
    return traces


def _sorted(lab: KnnLab, answer: Answer) -> list[Trace]:
    rows, _ = lab.nearest(answer, MOST_SORTED)
    lines = spokes(lab.scene, answer, rows)
    # Each rank stands beyond its point, where the lines are furthest apart.
    right, up = (lines[1::3] >= lines[::3]).T
    sides = np.char.add(np.where(up, "top ", "bottom "), np.where(right, "right", "left"))
    if len(lab.scene.points) <= MOST_NUMBERED:
        sides[:] = "bottom left"
    ranks = [ordinal(place + 1) for place in range(len(rows))]
    return [trace_at(lines, mode="lines", line=FAINT), _labels(lines[1::3], ranks, sides.tolist())]


def _kept(lab: KnnLab, answer: Answer) -> list[Trace]:
    """The points that do not vote fade behind a veil."""
    scene, size = lab.scene, marker_size(len(lab.scene.points))
    x0, x1, y0, y1 = scene.view
    corners = np.array([(x0, y0), (x1, y0), (x1, y1), (x0, y1), (x0, y0)])
    veil = trace_at(corners, mode="none", fill="toself", fillcolor=PAPER, opacity=0.7)
    labels, spots = scene.points.labels[answer.rows], scene.on_plane(scene.points.values)
    voters = [
        trace_at(spots[answer.rows[labels == n]], mode="markers", marker=class_marker(style, size))
        for n, style in enumerate(scene.styles)
        if n in labels
    ]
    return [veil, *neighbour_traces(lab, others=False), *voters]


def _labels(spots: np.ndarray, texts: list[str], position: str | list[str]) -> Trace:
    font = {"size": 13, "color": INK, "weight": 600, "shadow": HALO}
    return labels_at(spots, texts, textposition=position, textfont=font)
