"""The scene's kd-tree, and how far its building or its search has come."""

from dataclasses import dataclass
from functools import cached_property
from itertools import islice

import numpy as np

from mlcore import InputError
from mlcore.knn import KDNode, KDSearch, KDStep, KDTree
from playground.knn.lab import Answer, KnnLab

SINGLE_LEVELS = 5  # these are built a cut at a time, and each later level in one step
MOST_DRAWN_CUTS = 1023


@dataclass(frozen=True, eq=False)
class Drawn:
    """A tree, with the nodes that there is room to draw: the first, level by level."""

    tree: KDTree

    @cached_property
    def nodes(self) -> list[KDNode]:
        return list(islice(self.tree.nodes(), MOST_DRAWN_CUTS))

    @cached_property
    def cells(self) -> np.ndarray:
        return np.array([node.cell for node in self.nodes])


@dataclass(frozen=True)
class Building:
    drawn: Drawn
    wanted: int

    @property
    def n_single(self) -> int:
        return min(len(self.drawn.tree.order), 2**SINGLE_LEVELS - 1)

    @property
    def last(self) -> int:
        return self.n_single - 1 + max(self.drawn.tree.depth + 1 - SINGLE_LEVELS, 0)

    @property
    def place(self) -> int:
        return min(self.wanted, self.last)

    @property
    def node(self) -> KDNode | None:
        """The cut that this step makes, unless it makes a whole level."""
        return self.drawn.nodes[self.place] if self.place < self.n_single else None

    @property
    def level(self) -> int:
        return self.node.depth if self.node else SINGLE_LEVELS + self.place - self.n_single

    @property
    def n_cuts(self) -> int:
        """So far. Only the last level of the tree can have gaps."""
        whole_levels = min(2 ** (self.level + 1) - 1, len(self.drawn.tree.order))
        return self.place + 1 if self.node else whole_levels


@dataclass(frozen=True)
class Searching:
    drawn: Drawn
    answer: Answer
    search: KDSearch
    wanted: int

    @property
    def last(self) -> int:
        """After the search's own steps, one more sums them up."""
        return len(self.search.steps)

    @property
    def place(self) -> int:
        return min(self.wanted, self.last)

    @property
    def is_over(self) -> bool:
        return self.place == self.last

    @property
    def so_far(self) -> tuple[KDStep, ...]:
        return self.search.steps[: self.place + 1]

    @property
    def step(self) -> KDStep:
        return self.so_far[-1]

    @property
    def measured(self) -> np.ndarray:
        return self.search.measured[: self.step.measured]

    @cached_property
    def nearest(self) -> np.ndarray:
        return self.search.nearest_of_first(self.step.measured)

    @cached_property
    def skipped(self) -> list[KDNode]:
        return [step.node for step in self.so_far if step.kind == "skip"]


def building(lab: KnnLab) -> Building:
    return Building(_drawn(lab), lab.scene.kd_step)


def searching(lab: KnnLab) -> Searching:
    drawn, answer = _drawn(lab), lab.answer
    if answer is None:
        raise InputError("To search the tree, pick Query and click on the plane.")
    key = drawn, answer.query.at
    search = lab.memory.get("kd search", key, lambda: drawn.tree.search(answer.query.at))
    return Searching(drawn, answer, search, lab.scene.kd_step)


def off_plane_axes(lab: KnnLab) -> list[int]:
    """The columns of numbers that the plane does not show."""
    scene = lab.scene
    return [n for n in scene.numeric if n not in scene.drawn] if scene.has_numeric_axes else []


def _drawn(lab: KnnLab) -> Drawn:
    scene, knn = lab.scene, lab.model.knn
    axes = scene.drawn if scene.kd_on_plane and off_plane_axes(lab) else None
    return lab.memory.get("kd-tree", (knn, axes), lambda: Drawn(KDTree(knn, axes)))
