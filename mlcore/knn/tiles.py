"""Square tiles of pixels, each with the training rows that could vote in it."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from mlcore.knn.neighbours import batches
from mlcore.knn.view import NOBODY, View

WORTH_A_GROUP = 1500  # candidates that take about as long as starting on another group of tiles


@dataclass(frozen=True)
class Tiles:
    side: int  # in pixels, a power of two
    x: np.ndarray  # counted in tiles
    y: np.ndarray
    rows: np.ndarray  # shaped (tiles, candidates), and filled out with NOBODY

    def __getitem__(self, chosen: np.ndarray) -> "Tiles":
        return Tiles(self.side, self.x[chosen], self.y[chosen], self.rows[chosen])

    def pixels(self, offsets: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """Columns and rows of the picture, shaped (offsets, tiles)."""
        return self.x * self.side + offsets[:, None], self.y * self.side + offsets[:, None]

    def batches(self, queries_each: int, n_classes: int) -> Iterator["Tiles"]:
        numbers_each = queries_each * (self.rows.shape[1] + n_classes)
        return (self[batch] for batch in batches(np.arange(len(self.x)), numbers_each))

    def split(self, view: View) -> "Tiles":
        """The quarters of these tiles, as far as they are in the picture."""
        side = self.side // 2
        x, y = 2 * self.x[:, None] + (0, 1, 0, 1), 2 * self.y[:, None] + (0, 0, 1, 1)
        shown = (x * side < len(view.x.centres)) & (y * side < len(view.y.centres))
        return Tiles(side, x[shown], y[shown], self.rows[shown.nonzero()[0]])

    def narrowed(
        self, chosen: np.ndarray, rows: np.ndarray, counts: np.ndarray
    ) -> Iterator["Tiles"]:
        """The chosen tiles with new candidates: `counts` of the `rows` for each tile in turn."""
        starts = counts.cumsum() - counts
        for group in _alike(chosen, counts):
            places = np.arange(counts[group].max())
            kept = rows.take(starts[group, None] + places, mode="clip")
            kept[places >= counts[group, None]] = NOBODY
            yield Tiles(self.side, self.x[group], self.y[group], kept)


def _alike(tiles: np.ndarray, counts: np.ndarray) -> Iterator[np.ndarray]:
    """Tiles in groups of like counts, cut wherever that saves enough filling out."""
    waiting = [tiles[np.argsort(counts[tiles])]] if len(tiles) else []
    while waiting:
        group = waiting.pop()
        savings = np.arange(1, len(group) + 1) * (counts[group[-1]] - counts[group])
        if savings.max() > WORTH_A_GROUP:
            waiting += np.split(group, [savings.argmax() + 1])
        else:
            yield group
