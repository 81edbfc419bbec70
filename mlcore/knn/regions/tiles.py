"""Tiles of pixels, each with the training rows that could vote in it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

import numpy as np

from mlcore.knn.regions.slices import Slice
from mlcore.knn.search import BATCH
from mlcore.knn.ties import NOBODY

WORTH_A_BATCH = 20_000  # numbers that take about as long as starting on another batch


@dataclass(frozen=True)
class Tiles:
    width: int  # in pixels; both are powers of two
    height: int
    x: np.ndarray  # counted in tiles
    y: np.ndarray
    starts: np.ndarray  # each tile's candidates are a run of `rows`
    counts: np.ndarray
    rows: np.ndarray

    def __len__(self) -> int:
        return len(self.x)

    def __getitem__(self, chosen: np.ndarray | slice) -> Tiles:
        x, y, starts, counts = (a[chosen] for a in (self.x, self.y, self.starts, self.counts))
        return Tiles(self.width, self.height, x, y, starts, counts, self.rows)

    @property
    def area(self) -> int:
        return self.width * self.height

    def pixels(
        self, plane: Slice, across: Sequence[int], up: Sequence[int]
    ) -> tuple[np.ndarray, np.ndarray]:
        """The columns and lines at these offsets, shaped (offsets, tiles), kept in the picture."""
        xs, ys = np.add.outer(across, self.x * self.width), np.add.outer(up, self.y * self.height)
        return np.minimum(xs, plane.size[0] - 1), np.minimum(ys, plane.size[1] - 1)

    def candidates(self, along: int) -> np.ndarray:
        """Each tile's rows along this axis of a table, filled out with NOBODY."""
        places: np.ndarray = np.arange(self.counts.max())
        starts, counts = self.starts, self.counts
        if along:
            starts, counts = starts[:, None], counts[:, None]
        else:
            places = places[:, None]
        rows = self.rows.take(starts + places, mode="clip")
        rows[places >= counts] = NOBODY
        return rows

    def batches(self, pixels_each: int, room: int) -> Iterator[Tiles]:
        """Tiles with like numbers of candidates, so that little filling out is needed."""
        tiles, start = self[np.argsort(-self.counts)], 0
        while start < len(tiles):
            widest = tiles.counts[start]
            counts = tiles.counts[start : start + BATCH // (pixels_each * (widest + room)) + 1]
            wasted = pixels_each * (widest - counts).cumsum()
            end = start + int(wasted.searchsorted(WORTH_A_BATCH))
            yield tiles[start:end]
            start = end

    def split(self, plane: Slice) -> Tiles:
        """The parts of these tiles that are in the picture.

        Parts are kept about square in distance, not in pixels: that leaves the fewest candidates.
        """
        wide, tall = plane.extent(self.width, self.height)
        across = 2 if self.width > 1 and 2 * wide >= tall else 1
        up = 2 if self.height > 1 and 2 * tall >= wide else 1
        width, height = self.width // across, self.height // up
        dy, dx = np.divmod(np.arange(across * up), across)
        x, y = across * self.x[:, None] + dx, up * self.y[:, None] + dy
        shown = (x * width < plane.size[0]) & (y * height < plane.size[1])
        return replace(self[shown.nonzero()[0]], width=width, height=height, x=x[shown], y=y[shown])

    def narrowed(self, rows: np.ndarray, counts: np.ndarray) -> Tiles:
        """With new candidates: `counts` of the `rows` for each tile in turn."""
        return replace(self, starts=counts.cumsum() - counts, counts=counts, rows=rows)


def joined(parts: Sequence[Tiles]) -> Tiles:
    """Tiles of one size, as one set."""
    offsets = np.cumsum([0, *(len(part.rows) for part in parts)])
    fields = [
        (t.x, t.y, t.starts + n, t.counts, t.rows) for t, n in zip(parts, offsets, strict=False)
    ]
    return Tiles(parts[0].width, parts[0].height, *map(np.concatenate, zip(*fields, strict=True)))
