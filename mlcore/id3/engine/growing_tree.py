"""A tree while it grows: the pieces that each level adds, and their assembly into arrays."""

from collections import defaultdict

import numpy as np

from mlcore.id3.engine import c45
from mlcore.id3.engine.attribute import midpoints
from mlcore.id3.engine.dataset import Training
from mlcore.id3.engine.routing import CODE_BITS, Router
from mlcore.id3.engine.targets import Level, Summary
from mlcore.id3.engine.tree import Parts, Stop, Tree


class GrowingTree:
    """Each method takes nodes in the order of their slots."""

    def __init__(self, training: Training) -> None:
        self._training = training
        self._pieces: dict[str, list[np.ndarray]] = defaultdict(list)
        self._forced: dict[int, float] = {}
        self.depth = 0  # of the level in hand,
        self.first_slot = 0  # and the slot of its first node
        self.n_slots = 0
        self.add_nodes(np.zeros(1, int), np.zeros(1, int))

    def add_nodes(self, parents: np.ndarray, branches: np.ndarray) -> None:
        self._add(parent=parents, branch=branches)
        self.n_slots += len(parents)

    def add_impure(self, slots: np.ndarray, impurity: np.ndarray, stop: np.ndarray) -> None:
        self._add(impure=slots, impurity=impurity, stop=stop)

    def add_tests(
        self, slots: np.ndarray, columns: np.ndarray, router: Router, high: np.ndarray
    ) -> None:
        """Each threshold still lies on the value below it. `high` is the code of the one above."""
        self._add(tested=slots, column=columns, low=router.thresholds, high=high)
        if len(router.members):
            nodes = router.members >> CODE_BITS
            members = router.members + (slots[nodes] - nodes << CODE_BITS)
            self._add(members=members, sides=router.sides)

    def add_forced(self, slot: int, threshold: float) -> None:
        """The threshold is NaN unless the user gave one, which is then not moved."""
        self._forced[slot] = threshold

    def close_level(self, level: Level, summary: Summary, is_leaf: np.ndarray) -> None:
        leaves, at = is_leaf.nonzero()[0], is_leaf.repeat(level.sizes).nonzero()[0]
        self._add(
            label=summary.label,
            weight=summary.weight,
            errors=summary.errors,
            end_rows=level.rows.take(at),
            end_weights=np.ones(len(at)) if level.weights is None else level.weights.take(at),
            end_slots=(leaves + self.first_slot).repeat(level.sizes[leaves]),
        )
        self.depth, self.first_slot = self.depth + 1, self.first_slot + len(is_leaf)

    def finish(self) -> Tree:
        whole, by_slot = self._whole, self._by_slot
        columns, forced = by_slot("column", "tested", 0), np.zeros(self.n_slots, bool)
        forced[list(self._forced)] = True
        return Tree(
            training=self._training,
            ends=Parts(whole("end_rows"), whole("end_weights"), whole("end_slots")),
            router=Router(self._thresholds(columns), whole("members"), whole("sides")),
            parent=whole("parent"),
            branch=whole("branch"),
            depth=np.arange(self.depth).repeat([len(level) for level in self._pieces["label"]]),
            label=whole("label"),
            weight=whole("weight"),
            errors=whole("errors"),
            impurity=by_slot("impurity", "impure", 0.0),
            column=columns,
            stop=by_slot("stop", "impure", Stop.PURE),
            forced=forced,
        )

    def _thresholds(self, columns: np.ndarray) -> np.ndarray:
        training, thresholds = self._training, self._by_slot("low", "tested", np.nan)
        to_place = ~np.isnan(thresholds)
        to_place[[slot for slot, given in self._forced.items() if not np.isnan(given)]] = False
        if to_place.any():
            high = training.data.decode(columns, self._by_slot("high", "tested", 0))
            thresholds[to_place] = midpoints(thresholds[to_place], high[to_place])
        if training.settings.scoring.c45_rules:
            for column in np.unique(columns[to_place]).tolist():
                at = to_place & (columns == column)
                thresholds[at] = c45.lowered(training.values(column), thresholds[at])
        return thresholds

    def _add(self, **pieces: np.ndarray) -> None:
        for name, piece in pieces.items():
            self._pieces[name].append(piece)

    def _whole(self, name: str) -> np.ndarray:
        return np.concatenate(self._pieces[name] or [np.empty(0, int)])

    def _by_slot(self, name: str, slots: str, default: float) -> np.ndarray:
        values = np.full(self.n_slots, default)
        values[self._whole(slots)] = self._whole(name)
        return values
