"""A grown tree as flat arrays, so that a million nodes cost little.

Only nodes that hold rows are stored, level by level and left to right. A node's position in that
order is its `slot`. Its `index` is the number that users see: depth first, and counting the
empty branches, which thus need no storage.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import pairwise
from typing import Final, NamedTuple

import numpy as np

from mlcore import progress
from mlcore.id3.engine.attribute import UNSEEN
from mlcore.id3.engine.budget import check_shared
from mlcore.id3.engine.dataset import Dataset, Training
from mlcore.id3.engine.routing import CODE_BITS, SHARED, Router, Test
from mlcore.id3.engine.runs import SLACK, renumber, run_starts, spans
from mlcore.id3.settings import Settings

Reader = Callable[[np.ndarray, np.ndarray], np.ndarray]  # (columns, rows) to a reading for each


class Stop:
    """Why a node is a leaf. Plain numbers, since NumPy is slow to take an Enum."""

    NAMES: Final = (
        *(None, "pure", "few_in_branches", "depth", "few_rows"),
        *("zero_gain", "forced", "collapsed", "pruned"),
    )
    NONE, PURE, NO_TEST, DEPTH, FEW_ROWS, ZERO_GAIN, FORCED, COLLAPSED, PRUNED = range(len(NAMES))


class Parts(NamedTuple):
    """Rows, or parts of rows, each at a node."""

    rows: np.ndarray
    weights: np.ndarray
    slots: np.ndarray

    def at(self, wanted: np.ndarray) -> Parts:
        return Parts(self.rows[wanted], self.weights[wanted], self.slots[wanted])


class Arrivals(NamedTuple):
    """The rows that reach one level."""

    parts: Parts
    branches: np.ndarray  # the one that each takes; meaningless at a leaf
    stops: np.ndarray  # at a leaf, before an empty branch, or for want of a branch


@dataclass(frozen=True, eq=False)
class Tree:
    training: Training
    ends: Parts  # the leaves that the training rows reached
    router: Router
    # The rest have an entry for each slot.
    parent: np.ndarray  # the root is its own
    branch: np.ndarray  # which of its parent's branches leads to it
    depth: np.ndarray
    label: np.ndarray  # a position among the classes, or a mean
    weight: np.ndarray
    errors: np.ndarray
    impurity: np.ndarray
    column: np.ndarray  # only meaningful at a decision
    stop: np.ndarray
    forced: np.ndarray

    def __len__(self) -> int:
        return len(self.stop)

    @property
    def data(self) -> Dataset:
        return self.training.data

    @property
    def settings(self) -> Settings:
        return self.training.settings

    # Its shape

    @cached_property
    def is_leaf(self) -> np.ndarray:
        return self.stop != Stop.NONE

    @cached_property
    def levels(self) -> list[slice]:
        return [slice(*ends) for ends in pairwise([*run_starts(self.depth).tolist(), len(self)])]

    @cached_property
    def n_branches(self) -> np.ndarray:
        by_groups = ~self.data.numeric & self.settings.binary
        return np.where(by_groups, 2, self.data.n_keys)[self.column] * ~self.is_leaf

    @cached_property
    def n_filled(self) -> np.ndarray:
        return np.bincount(self.parent[1:], minlength=len(self))

    @cached_property
    def first_child(self) -> np.ndarray:
        return self.n_filled.cumsum() - self.n_filled + 1

    @cached_property
    def size(self) -> np.ndarray:
        """Of each subtree, empty branches included."""
        return self.add_below(1 + self.n_branches - self.n_filled)

    @cached_property
    def index(self) -> np.ndarray:
        """A node comes after its parent, and after all that hangs from the branches to its left."""
        descendants = self.size - 1
        before = descendants.cumsum() - descendants
        index = 1 + self.branch + before - before.take(self.first_child[self.parent], mode="clip")
        index[0] = 0
        for level in self.levels[1:]:
            index[level] += index[self.parent[level]]
        return index

    @cached_property
    def depth_first(self) -> np.ndarray:
        return self.index.argsort()

    def children(self, slot: int) -> range:
        return range(self.first_child[slot], self.first_child[slot] + self.n_filled[slot])

    def child(self, slots: np.ndarray, branches: np.ndarray) -> np.ndarray:
        """The slot down each branch; -1 where the branch is empty or does not exist."""
        keys, wanted = self._keys, slots << CODE_BITS | branches
        # This guess is right unless a branch to the left is empty.
        found = np.minimum(self.first_child.take(slots) + branches, len(self) - 1)
        wrong = (keys.take(found) != wanted).nonzero()[0]
        at = keys[:-1].searchsorted(wanted[wrong])
        found[wrong] = np.where((keys[at] == wanted[wrong]) & (at > 0), at, -1)
        return np.where(branches < 0, -1, found)

    def locate(self, index: int) -> tuple[int, int | None]:
        """The slot of a node; or for an empty branch, its parent's slot and the branch."""
        slot = self.depth_first[self.index.searchsorted(index, "right", self.depth_first) - 1]
        if self.index[slot] == index:
            return int(slot), None
        branch = index - self.index[slot] - 1
        while (past := index - self.index[slot] - self.size[slot]) >= 0:
            slot, branch = self.parent[slot], self.branch[slot] + 1 + past
        return int(slot), int(branch)

    def index_of_branch(self, slots: np.ndarray, branches: np.ndarray) -> np.ndarray:
        """The index of the node down each branch, whether or not it is empty."""
        left = self._keys.searchsorted(slots << CODE_BITS | branches) - 1
        after_sibling = self.index[left] + self.size[left] + branches - self.branch[left] - 1
        has_sibling = left >= self.first_child[slots]
        return np.where(has_sibling, after_sibling, self.index[slots] + 1 + branches)

    def test(self, slot: int) -> Test:
        return self.router.test(slot, self.data.attributes[self.column[slot]])

    def add_below(self, of_slots: np.ndarray) -> np.ndarray:
        """For each node, the sum over its subtree."""
        sums = of_slots + 0
        for level in reversed(self.levels[1:]):
            np.add.at(sums, self.parent[level], sums[level].copy())
        return sums

    def cut(self, slots: np.ndarray, stop: int = Stop.PRUNED) -> Tree:
        """A copy in which these decisions are leaves."""
        stops, heir = self.stop.copy(), np.arange(len(self))  # the node that takes each one's rows
        stops[slots] = stop
        for level in self.levels[1:]:
            above = heir[self.parent[level]]
            heir[level] = np.where(stops[above] == Stop.NONE, heir[level], above)
        is_kept = heir == np.arange(len(self))
        new_slot = (is_kept.cumsum() - 1)[heir]
        owner, code = np.divmod(self.router.members, 1 << CODE_BITS)
        used = is_kept[owner] & (stops[owner] == Stop.NONE)
        members = (new_slot[owner] << CODE_BITS | code)[used]
        unchanged = ("branch", "depth", "label", "weight", "errors", "impurity", "column")
        return replace(
            self,
            ends=self.ends._replace(slots=new_slot[self.ends.slots]),
            router=Router(self.router.thresholds[is_kept], members, self.router.sides[used]),
            parent=new_slot[self.parent[is_kept]],
            stop=stops[is_kept],
            forced=(self.forced & (stops == self.stop))[is_kept],
            **{name: getattr(self, name)[is_kept] for name in unchanged},
        )

    # Its training rows

    def rows_of(self, slot: int) -> tuple[np.ndarray, np.ndarray]:
        """The rows that reach a node, in order, and their weights there."""
        order, first, n = self._ends_below
        at = order[first[slot] :][: n[slot]]
        if not self.is_shared:
            return np.sort(self.ends.rows[at]), np.ones(len(at))
        rows, row = np.unique(self.ends.rows[at], return_inverse=True)
        weights = np.bincount(row, self.ends.weights[at])
        return rows, np.where(
            abs(weights - weights.round()) < SLACK * weights, weights.round(), weights
        )

    def class_weights(self, slots: np.ndarray) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        """For each class that one of these nodes holds: which node, the class, and its weight."""
        order, first, n = self._ends_below
        at, target = order[spans(first[slots], n[slots])], self.data.target
        n_classes = len(target.classes)
        keys = np.arange(len(slots)).repeat(n[slots]) * n_classes + target.y[self.ends.rows[at]]
        pairs, pair = renumber(keys, len(slots) * n_classes)
        return pairs // n_classes, pairs % n_classes, np.bincount(pair, self.ends.weights[at])

    @property
    def is_shared(self) -> bool:
        """Whether any training row went down several branches."""
        return len(self.ends.rows) > len(self.training.rows)

    # New rows

    def walk(self, read: Reader, rows: np.ndarray) -> Iterator[Arrivals]:
        """Send rows down the tree together, a level at a time."""
        parts, n_extra = Parts(rows, np.ones(len(rows)), np.zeros(len(rows), np.intp)), 0
        while len(parts.rows):
            rows, weights, slots = parts
            progress.report(self.depth[slots[0]] / len(self.levels))
            at = (~self.is_leaf.take(slots)).nonzero()[0]
            tested, branches = slots.take(at), np.zeros(len(slots), np.intp)
            readings = read(self.column.take(tested), rows.take(at))
            taken = self.router.branches(tested, readings, self.settings.fractional)
            taken[taken >= self.n_branches.take(tested)] = UNSEEN  # a gap where training had none
            branches[at] = taken
            children, stops = self.child(tested, taken), np.ones(len(slots), bool)
            moving, shared = at[children >= 0], at[taken == SHARED]
            stops[moving] = stops[shared] = False
            yield Arrivals(parts, branches, stops)
            parts = Parts(rows.take(moving), weights.take(moving), children[children >= 0])
            if len(shared):
                n = self.n_filled[slots[shared]]
                check_shared(n_extra := n_extra + n.sum() - len(n))
                below, shared = spans(self.first_child[slots[shared]], n), shared.repeat(n)
                share = self.weight[below] / self.weight[slots[shared]]
                parts = join([parts, Parts(rows[shared], weights[shared] * share, below)])

    @cached_property
    def _keys(self) -> np.ndarray:
        """Each node's parent and branch in one number, which rises with the slot."""
        return np.append(-1, (self.parent << CODE_BITS | self.branch)[1:])

    @cached_property
    def _ends_below(self) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        """An order of `ends` in which each node's are one range, with its start and length."""
        indices = self.index[self.ends.slots]
        order = indices.argsort()
        first, last = indices[order].searchsorted([self.index, self.index + self.size])
        return order, first, last - first


def join(parts: list[Parts]) -> Parts:
    return Parts(*map(np.concatenate, zip(*parts, strict=True)))
