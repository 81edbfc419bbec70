"""The user's own choices, followed down the tree as it grows."""

import numpy as np

from mlcore.id3.engine.block import NodeBlock
from mlcore.id3.engine.routing import Router, Test
from mlcore.id3.engine.runs import SLACK
from mlcore.id3.engine.search import BestTests
from mlcore.id3.engine.tree import Stop
from mlcore.id3.settings import Choice, Path, Settings


class Forcing:
    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        # The choices still on their way, by the slot that they have reached, with the rest of
        # their paths.
        self._pending: dict[int, dict[Path, Choice]] = (
            {0: dict(settings.forced)} if settings.forced else {}
        )

    def apply(
        self,
        block: NodeBlock,
        slots: np.ndarray,
        found: BestTests,
        columns: np.ndarray,
        stop: np.ndarray,
    ) -> dict[int, float]:
        """Overrule `columns` and `stop` where a path ends. Gives those nodes and their thresholds.

        The threshold is NaN unless the user gave one. No choice overrules a limit on size.
        """
        forced = {}
        for node, choices in self._arrived(slots):
            if () not in choices or stop[node] in (Stop.DEPTH, Stop.FEW_ROWS):
                continue
            if (choice := choices[()]) is None:
                if stop[node] != Stop.NO_TEST:
                    stop[node], forced[node] = Stop.FORCED, np.nan
                continue
            name, division = (choice, None) if isinstance(choice, str) else choice
            column = block.data.columns.get(name)
            if column is not None and self._take(block, node, found, column, division):
                stop[node], columns[node] = Stop.NONE, column
                forced[node] = division if isinstance(division, float) else np.nan
        return forced

    def _take(
        self,
        block: NodeBlock,
        node: int,
        found: BestTests,
        column: int,
        division: float | tuple | None,
    ) -> bool:
        """Whether the node may have this test. If so, and it is a grouping, `found` now has it."""
        attribute = block.data.attributes[column]
        if division is None:
            return bool(found.allowed[column, node])
        if isinstance(division, float):
            return attribute.numeric and self._divides(block, node, Test(attribute, division))
        for columns, nodes, codes, sides in found.groupings:
            if len(at := ((columns == column) & (nodes == node)).nonzero()[0]):
                listed = np.array([attribute.keys[code] in division for code in codes[at]])
                wanted = listed != listed[0]
                if self._divides(block, node, Test.by_groups(attribute, codes[at], wanted)):
                    sides[at] = wanted
                    return True
        return False

    def _divides(self, block: NodeBlock, node: int, test: Test) -> bool:
        at = block.node == node
        branches = test.branches(
            block.data.read(block.data.columns[test.attribute], block.rows[at])
        )
        weights = None if block.weights is None else block.weights[at][branches >= 0]
        sizes = np.bincount(branches[branches >= 0], weights)
        return bool((sizes >= self._settings.min_samples_leaf - SLACK).sum() > 1)

    def descend(
        self,
        block: NodeBlock,
        slots: np.ndarray,
        columns: np.ndarray,
        router: Router,
        children: tuple[np.ndarray, np.ndarray],
        first_child: int,
    ) -> None:
        """Move each choice one branch along its path. `children` are their nodes and branches."""
        for node, choices in self._arrived(slots):
            test = router.test(node, block.data.attributes[columns[node]])
            for child in (children[0] == node).nonzero()[0].tolist():
                step = test.attribute, test.condition(children[1][child]).key
                below = {path[1:]: choices[path] for path in choices if path[:1] == (step,)}
                if below:
                    self._pending[first_child + child] = below
            del self._pending[slots[node]]

    def _arrived(self, slots: np.ndarray) -> list[tuple[int, dict[Path, Choice]]]:
        nodes = {slot: int(slots[:-1].searchsorted(slot)) for slot in self._pending}
        return [(node, self._pending[slot]) for slot, node in nodes.items() if slots[node] == slot]
