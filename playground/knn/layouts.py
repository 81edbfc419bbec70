"""Where the points and the queries are drawn.

There are three pictures. The plane has numbers on its axes. The grid has categories on one or
both. The rings put each point at its distance from the selected query.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

import numpy as np

from mlcore.knn import ball_outline
from mlcore.randomness import stream
from playground.knn.lab import Answer, KnnLab
from playground.knn.scene import MOST_BANDS, KnnScene, Query
from playground.knn.view import View, are_far, view_of
from playground.work.host import host_limits

GOLDEN = (1 + 5**0.5) / 2  # its multiples scatter evenly, however many are taken
RINGS_GAP = 0.08  # of a turn, left free at the top for the rings' labels
CIRCLE = np.column_stack([f(np.linspace(0, 2 * np.pi, 121)) for f in (np.sin, np.cos)])


@dataclass(frozen=True, eq=False)
class Layout:
    kind: Literal["plane", "grid", "distances"]
    view: View
    drawn: np.ndarray  # the points that are drawn, since many are thinned to a sample
    spots: np.ndarray  # a place for every point
    queries: Sequence[Query]
    stars: np.ndarray  # a place for each of `queries`

    def star(self, query: Query) -> np.ndarray:
        return self.stars[self.queries.index(query)]


def layout_of(lab: KnnLab, reveal: bool = True) -> Layout:
    """The rings, and a query's height on a curve, would give an answer away."""
    return lab.memory.get("layout", (lab.scene, reveal), lambda: _layout(lab, reveal))


def _layout(lab: KnnLab, reveal: bool) -> Layout:
    scene = lab.scene
    drawn = lab.memory.get("drawn", scene.points, lambda: _drawn(lab))
    if scene.shows_distances and reveal and lab.answer:
        return _rings(lab, lab.answer, drawn)
    stars = scene.on_plane(scene.query_values)
    if not scene.has_numeric_axes:
        return _grid(scene, drawn, stars)
    if scene.is_curve:
        low = scene.view.y0 + 0.05 * scene.view.spans[1]
        stars[:, 1] = [a.working.value for a in lab.answers] if reveal and lab.answers else low
    return Layout("plane", scene.view, drawn, scene.spots, scene.queries, stars)


def _drawn(lab: KnnLab) -> np.ndarray:
    rows, most = np.union1d(lab.training, lab.test), host_limits().points
    return rows if len(rows) <= most else np.sort(stream("picture").choice(rows, most, False))


def ball_of(lab: KnnLab, layout: Layout, answer: Answer) -> np.ndarray | None:
    """The outline of all that is as near as the k-th neighbour, where it has one."""
    scene = lab.scene
    if layout.kind == "distances":
        return CIRCLE * answer.working.radius
    if layout.kind == "grid" or is_far(layout, layout.star(answer.query)):
        return None
    outline = ball_outline(lab.model.knn, answer.working, scene.axes)
    if outline is None or len(scene.drawn) == 2:
        return outline
    left, right, (*_, low, high) = outline[:, 0].min(), outline[:, 0].max(), scene.view
    return np.array([(left, low), (left, high), (np.nan, np.nan), (right, low), (right, high)])


def is_far(layout: Layout, spot: np.ndarray) -> bool:
    """So far out of view that an outline of straight pieces would cross it in the wrong place."""
    return bool((np.abs(spot - layout.view.centre) > 30 * layout.view.spans).any())


def bands(scene: KnnScene, feature: int) -> list[str]:
    """The labels along a categorical axis. The last is for the rest, if there is any."""
    known = scene.points.categories[feature] or ()
    codes = np.append(scene.points.values[:, feature], scene.query_values[:, feature])
    has_rest = not known or not ((codes >= 0) & (codes < MOST_BANDS)).all()
    return [*known[:MOST_BANDS], *["other or ?"] * has_rest]


def _grid(scene: KnnScene, drawn: np.ndarray, stars: np.ndarray) -> Layout:
    spots = scene.spots.copy()
    view = list(view_of(np.vstack([spots[drawn], stars]), equal_axes=False))
    banded = [place for place, axis in enumerate(scene.axes) if axis not in scene.numeric]
    for place in banded:
        axis = scene.axes[place]
        last = 0 if axis is None else len(bands(scene, axis)) - 1
        view[2 * place : 2 * place + 2] = -0.5, last + 0.5
        for codes in (spots[:, place], stars[:, place]):
            codes[~((codes >= 0) & (codes <= last))] = last
    if len(banded) == 2:
        spots += _packed(spots, scene.points.labels)
    else:
        spots[:, banded[0]] += 0.6 * (np.arange(len(spots)) * GOLDEN % 1 - 0.5)
    return Layout("grid", View(*view), drawn, spots, scene.queries, stars)


def _packed(cells: np.ndarray, labels: np.ndarray) -> np.ndarray:
    """Each cell's points wind outwards like a sunflower's seeds, leaving the middle for a star."""
    _, cell, sizes = np.unique(cells @ [1, MOST_BANDS + 1], return_inverse=True, return_counts=True)
    order = np.lexsort((labels, cell))
    seed = np.empty(len(cells))
    seed[order] = np.arange(len(cells)) - (sizes.cumsum() - sizes)[cell[order]]
    reach = np.sqrt((seed + 3) / (max(sizes.max(initial=0), 8) + 3))
    turn = 2 * np.pi * GOLDEN * seed
    return 0.44 * reach[:, None] * np.column_stack([np.cos(turn), -np.sin(turn)])


def _rings(lab: KnnLab, answer: Answer, drawn: np.ndarray) -> Layout:
    """Only the distance from the middle means anything. Each class has a sector of its own."""
    points = lab.scene.points
    distances = np.full(len(points), np.nan)
    distances[lab.training] = lab.model.knn.distances(answer.query.at)
    drawn = np.intersect1d(drawn, lab.training, assume_unique=True)
    turns = np.empty(len(points))
    turns[np.argsort(lab.model.y, kind="stable")] = (np.arange(len(points)) + 0.5) / len(points)
    angles = 2 * np.pi * (RINGS_GAP / 2 + (1 - RINGS_GAP) * turns)
    spots = distances[:, None] * np.column_stack([np.sin(angles), np.cos(angles)])
    shown = distances[drawn, None]
    reach = 1.1 * max(shown[~are_far(shown, shown)].max(initial=0), answer.working.radius) or 1
    view = View(-reach, reach, -reach, reach)
    return Layout("distances", view, drawn, spots, [answer.query], np.zeros((1, 2)))
