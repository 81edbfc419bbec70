"""Tiles of pixels, each with the training rows that could vote in it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from mlcore.knn.neighbours import batches
from mlcore.knn.view import NOBODY, View

WORTH_A_GROUP = 1500  # candidates that take about as long as starting on another group of tiles


@dataclass(frozen=True)
class Tiles:
    width: int  # in pixels; both are powers of two
    height: int
    x: np.ndarray  # counted in tiles
    y: np.ndarray
    rows: np.ndarray  # shaped (tiles, candidates), and filled out with NOBODY

    def __getitem__(self, chosen: np.ndarray) -> "Tiles":
        return Tiles(self.width, self.height, self.x[chosen], self.y[chosen], self.rows[chosen])

    @property
    def area(self) -> int:
        return self.width * self.height

    def pixels(self, across: Sequence[int], up: Sequence[int]) -> tuple[np.ndarray, np.ndarray]:
        """The picture's columns and rows at these offsets, shaped (offsets, tiles)."""
        return np.add.outer(across, self.x * self.width), np.add.outer(up, self.y * self.height)

    def batches(self, queries_each: int, n_classes: int) -> Iterator["Tiles"]:
        numbers_each = queries_each * (self.rows.shape[1] + n_classes)
        return (self[batch] for batch in batches(np.arange(len(self.x)), numbers_each))

    def split(self, view: View) -> "Tiles":
        """The parts of these tiles that are in the picture.

        Parts are kept about square in distance, not in pixels: that leaves the fewest candidates.
        """
        wide, tall = view.x.extent(self.width), view.y.extent(self.height)
        across = 2 if self.width > 1 and 2 * wide >= tall else 1
        up = 2 if self.height > 1 and 2 * tall >= wide else 1
        width, height = self.width // across, self.height // up
        dy, dx = np.divmod(np.arange(across * up), across)
        x, y = across * self.x[:, None] + dx, up * self.y[:, None] + dy
        shown = (x * width < len(view.x.centres)) & (y * height < len(view.y.centres))
        return Tiles(width, height, x[shown], y[shown], self.rows[shown.nonzero()[0]])

    def narrowed(
        self, chosen: np.ndarray, rows: np.ndarray, counts: np.ndarray
    ) -> Iterator["Tiles"]:
        """The chosen tiles with new candidates: `counts` of the `rows` for each tile in turn."""
        starts = counts.cumsum() - counts
        for group in _alike(chosen, counts):
            places = np.arange(counts[group].max())
            kept = rows.take(starts[group, None] + places, mode="clip")
            kept[places >= counts[group, None]] = NOBODY
            yield Tiles(self.width, self.height, self.x[group], self.y[group], kept)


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
