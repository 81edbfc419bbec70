"""Queries, with their captions, lines and ball."""

from typing import Any

import numpy as np

from playground.charts.style import INK, MUTED, PAPER, Trace, literal
from playground.knn.figures.plane.frame import trace_at
from playground.knn.lab import Answer, KnnLab
from playground.knn.scene import KnnScene
from playground.knn.words.answer import caption

MOST_LINES = 500
HALO = ", ".join([f"0 0 3px {PAPER}"] * 4)  # keeps text legible over lines


def neighbour_traces(lab: KnnLab, others: bool = True) -> list[Trace]:
    """The selected query's ball and lines to its neighbours, and the other queries' lines."""
    traces = []
    for answer, outline in zip(lab.answers, lab.balls, strict=True):
        selected = answer is lab.answer
        line = {"color": INK if selected else MUTED, "width": 1.6}
        if selected or others:
            traces.append(trace_at(spokes(lab.scene, answer, answer.rows), mode="lines", line=line))
        if selected and outline is not None:
            traces.append(trace_at(outline, mode="lines", line=line | {"dash": "5px,4px"}))
    return traces


def spokes(scene: KnnScene, answer: Answer, rows: np.ndarray) -> np.ndarray:
    ends = scene.on_plane(scene.points.values[rows[:MOST_LINES]])
    start = np.broadcast_to(scene.on_plane(np.array([answer.query.at])), ends.shape)
    return np.stack([start, ends, np.full_like(ends, np.nan)], axis=1).reshape(-1, 2)


def answered_queries(lab: KnnLab) -> list[Trace]:
    if not lab.answers:
        return query_traces(lab.scene, [])
    labels = [int(answer.working.label) for answer in lab.answers]
    radii = [0 if ball is None else np.ptp(ball[:, 1]) / 2 for ball in lab.balls]
    return query_traces(lab.scene, labels, radii)


def query_traces(scene: KnnScene, labels: list[int], radii: Any = 0) -> list[Trace]:
    """Stars, in the colours of their classes if those are given."""
    if not scene.queries:
        return []
    spots = scene.on_plane(np.array([query.at for query in scene.queries]))
    star = {
        "symbol": "star",
        "color": [scene.styles[label].colour for label in labels] or PAPER,
        "size": [22 if query is scene.query else 17 for query in scene.queries],
        "opacity": 1,
        "line": {"color": INK, "width": 1.5},
    }
    captions = [caption(scene, *pair) for pair in zip(scene.queries, labels, strict=False)]
    names = captions or [query.name for query in scene.queries]
    return [trace_at(spots, mode="markers", marker=star), _captions(scene, spots, names, radii)]


def _captions(scene: KnnScene, spots: np.ndarray, texts: list[str], radii: Any) -> Trace:
    """A caption keeps clear of a small ball's neighbours, and turns inwards near an edge."""
    across, up = ((spots - scene.view.centre) / scene.view.spans).T
    height = scene.view.spans[1]
    reach = np.where(np.less(radii, 0.12 * height), radii, 0)
    lift = np.maximum(reach + 0.005 * height, 0.03 * height)
    below = up + lift / height > 0.44
    sides = np.select([across > 0.35, across < -0.35], ["left", "right"], "center")
    return trace_at(
        spots + np.outer(np.where(below, -lift, lift), [0, 1]),
        mode="text",
        text=[literal(text) for text in texts],
        textposition=np.char.add(np.where(below, "bottom ", "top "), sides).tolist(),
        textfont={"size": 15, "weight": 600, "shadow": HALO},
    )
