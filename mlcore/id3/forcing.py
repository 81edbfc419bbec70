"""The user's own choices of attribute, followed down the tree as it grows."""

from collections.abc import Mapping

import numpy as np

from mlcore.id3.dataset import Dataset
from mlcore.id3.layer import Layer
from mlcore.id3.level import Level
from mlcore.id3.settings import Path
from mlcore.id3.tree import Stop


class Forcing:
    def __init__(self, data: Dataset, forced: Mapping[Path, str | None]) -> None:
        self._columns, self._names = data.columns, data.names
        # Each choice still on its way, with the place in the current layer that it has reached.
        self._pending = [(0, path, attribute) for path, attribute in forced.items()]

    def apply(self, layer: Layer, level: Level, scores: np.ndarray) -> None:
        """Overrule ID3 where a path ends here. A pure node and the depth limit cannot be."""
        for place, path, attribute in self._pending:
            if len(path) > layer.depth or layer.stop[place] not in (Stop.NONE, Stop.ZERO_GAIN):
                continue
            if attribute is None:
                layer.stop[place], layer.forced[place] = Stop.FORCED, True
            elif attribute in self._names:
                column = self._names.index(attribute)
                if scores[column, level.places.searchsorted(place)] > -np.inf:
                    layer.stop[place], layer.forced[place] = Stop.NONE, True
                    layer.column[place] = column

    def descend(self, layer: Layer, first_child: np.ndarray) -> None:
        """Move each choice one branch along its path, or drop it if there is no such branch."""
        pending = []
        for place, path, attribute in self._pending:
            if len(path) > layer.depth and layer.stop[place] == Stop.NONE:
                name, key = path[layer.depth]
                column = self._columns[layer.column[place]]
                if name == column.name and key in column.keys:
                    pending.append((first_child[place] + column.keys.index(key), path, attribute))
        self._pending = pending
