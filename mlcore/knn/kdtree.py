"""The kd-tree as Li Hang teaches it, with every step of building and searching kept.

It is here to be watched. For speed, `predict` uses SciPy's.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from heapq import heappush, heappushpop
from typing import Any, Literal

import numpy as np

from mlcore import progress
from mlcore.errors import InputError
from mlcore.knn.distances import Minkowski
from mlcore.knn.estimators import KNN
from mlcore.knn.explanation import Measurement


@dataclass(frozen=True)
class KDNode:
    """A point, which cuts its cell in two. Its subtree is a run of the tree's `order`."""

    tree: KDTree
    start: int
    end: int
    parent: KDNode | None = None
    depth: int = 0

    @property
    def size(self) -> int:
        return self.end - self.start

    @property
    def place(self) -> int:
        return self.start + self.size // 2

    @property
    def row(self) -> int:
        return int(self.tree.order[self.place])

    @property
    def rows(self) -> np.ndarray:
        """All the rows in its cell."""
        return self.tree.order[self.start : self.end]

    @property
    def axis(self) -> int:
        return self.tree.axes[self.depth % len(self.tree.axes)]

    @property
    def cut(self) -> float:
        return float(self.tree.points[self.row, self.axis])

    @property
    def children(self) -> tuple[KDNode | None, KDNode | None]:
        """The lower side, and the upper."""
        lower, upper = (
            KDNode(self.tree, start, end, self, self.depth + 1) if start < end else None
            for start, end in [(self.start, self.place), (self.place + 1, self.end)]
        )
        return lower, upper

    @property
    def cell(self) -> np.ndarray:
        """The lowest and the highest value of each feature, shaped (2, features)."""
        if self.parent is None:
            return np.outer([-np.inf, np.inf], np.ones(self.tree.points.shape[1]))
        cell = self.parent.cell
        cell[int(self.place < self.parent.place), self.parent.axis] = self.parent.cut
        return cell


@dataclass(frozen=True)
class KDStep:
    """One move of a search.

    descend: the query is compared with the node's cut, and goes to its own side.
    measure: the node's point is measured, at the bottom or on the way back up.
    cross, skip: the ball reaches over the parent's cut into this node's cell, or does not.
    """

    kind: Literal["descend", "measure", "cross", "skip"]
    node: KDNode
    distance: float  # to the node's point if it is measured, and otherwise to the cut
    radius: float  # of the ball after this step: infinite until k points are measured
    measured: int  # how many points so far
    in_ball: bool  # whether that distance is within the ball


@dataclass(frozen=True, eq=False)
class KDSearch:
    steps: tuple[KDStep, ...]
    measured: np.ndarray  # rows, in the order in which they were
    _measurement: Measurement

    @property
    def neighbours(self) -> np.ndarray:
        return self.nearest_of_first(len(self.measured))

    def nearest_of_first(self, count: int) -> np.ndarray:
        """The voters among the first `count` rows that were measured, nearest first."""
        return self._measurement.voters_among(self.measured[:count])


class KDTree:
    """Cycles through the axes, and cuts at the point in place n // 2 of the sorted order.

    Equal values keep their table order. `axes` are positions of numeric features; by default all.
    """

    def __init__(self, knn: KNN, axes: Sequence[int] | None = None) -> None:
        distance = knn.distance_
        numeric = np.flatnonzero(distance.numeric).tolist()
        self.axes = tuple(numeric if axes is None else axes)
        if not self.axes or not set(self.axes) <= set(numeric):
            raise InputError("A kd-tree cuts along columns of numbers. Use at least one.")
        if not isinstance(distance, Minkowski):
            raise InputError(
                f"A kd-tree cannot rule rows out under {distance.title} distance. "
                "Choose Euclidean, Manhattan, Chebyshev, Minkowski or Gower."
            )
        self.knn, self.points, self._divisor = knn.but(), knn.points_, distance.divisor
        self.depth = len(self.points).bit_length() - 1
        self.order = self._arrange()
        self.root = KDNode(self, 0, len(self.points))

    def _arrange(self) -> np.ndarray:
        """Level by level, sort every cell's rows along that level's axis."""
        order = np.arange(len(self.points))
        edges = np.array([0, len(order)])
        along = [
            np.argsort(self.points[:, axis], kind="stable") for axis in self.axes[: self.depth]
        ]
        for depth in progress.track(range(self.depth)):
            by_value = along[depth % len(along)]
            cells = np.empty_like(order)
            cells[order] = np.repeat(np.arange(len(edges) - 1), np.diff(edges))
            order = by_value[np.argsort(cells[by_value], kind="stable")]
            middles = edges[:-1] + np.diff(edges) // 2
            edges = np.unique(np.concatenate([edges, middles, middles + 1]))
        return order

    def nodes(self) -> Iterator[KDNode]:
        """Level by level, which is the order of the cuts."""
        level = [self.root]
        while level:
            yield from level
            level = [child for node in level for child in node.children if child]

    def search(self, point: Any) -> KDSearch:
        """Find the neighbours that `explain` gives, measuring as few points as the tree allows."""
        measurement = self.knn.measure(point)
        query, k, tolerance = measurement.query, measurement.voting.k, measurement.near.tolerance
        units = self.knn.scaling_.spread * self._divisor
        nearest: list[float] = []  # a heap of the k least distances so far, negated
        steps: list[KDStep] = []
        measured: list[int] = []

        def radius() -> float:
            return -nearest[0] if len(nearest) == k else np.inf

        def in_ball(distance: float) -> bool:
            return bool(distance <= tolerance.reach(np.array(radius()))[0])

        def note(kind: Any, node: KDNode, distance: float) -> None:
            steps.append(KDStep(kind, node, distance, radius(), len(measured), in_ball(distance)))

        def visit(node: KDNode) -> None:
            gap = float(query[node.axis] - node.cut) / units[node.axis]
            own_side, other_side = node.children if gap < 0 else node.children[::-1]
            if own_side:
                note("descend", node, abs(gap))
                visit(own_side)
            distance = float(measurement.distances[node.row])
            (heappush if len(nearest) < k else heappushpop)(nearest, -distance)
            measured.append(node.row)
            note("measure", node, distance)
            progress.report(len(measured) / len(self.order))
            if other_side:
                note("cross" if in_ball(abs(gap)) else "skip", other_side, abs(gap))
                if steps[-1].kind == "cross":
                    visit(other_side)

        visit(self.root)
        return KDSearch(tuple(steps), np.array(measured), measurement)
