"""Covering a picture with square tiles, and splitting those whose answer is in doubt."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Protocol

import numpy as np

from mlcore.knn.bounds import Bounds, bound
from mlcore.knn.distance import kth_smallest
from mlcore.knn.neighbours import batches
from mlcore.knn.view import View
from mlcore.knn.vote import Candidates, Voting

SMALLEST_TILE = 4  # pixels a side; below this, voting at each pixel is quicker than bounding
FIRST_SPLIT = 4


class Question(Protocol):
    """What a picture shows. An answer has one array for each layer of the picture."""

    @property
    def voting(self) -> Voting: ...

    def for_tiles(self, bounds: Bounds) -> tuple[np.ndarray, list[np.ndarray]]:
        """Which tiles have one answer throughout, and the answers."""

    def for_pixels(self, near: Candidates) -> list[np.ndarray]: ...


@dataclass(frozen=True)
class Tiles:
    """Tiles of one size, each with a column of the rows that could vote in it."""

    side: int
    x: np.ndarray  # counted in tiles
    y: np.ndarray
    rows: np.ndarray

    def __getitem__(self, chosen: np.ndarray) -> "Tiles":
        return Tiles(self.side, self.x[chosen], self.y[chosen], self.rows.take(chosen, axis=1))

    def pixels(self, offsets: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        return self.x * self.side + offsets[:, None], self.y * self.side + offsets[:, None]

    def split(self, parts: int, view: View) -> "Tiles":
        """The smaller tiles inside these, as far as they are in the picture."""
        side = self.side // parts
        up, across = np.divmod(np.arange(parts**2), parts)
        x, y = self.x[:, None] * parts + across, self.y[:, None] * parts + up
        shown = (x * side < len(view.x.centres)) & (y * side < len(view.y.centres))
        return Tiles(side, x[shown], y[shown], self.rows.take(shown.nonzero()[0], axis=1))


def paint(view: View, question: Question, rows: np.ndarray, kinds: list[type]) -> list[np.ndarray]:
    """The answer at every pixel, as one image of each kind of number."""
    width, height = len(view.x.centres), len(view.y.centres)
    side = max(1 << (max(width, height) - 1).bit_length(), FIRST_SPLIT * SMALLEST_TILE)
    whole = Tiles(side, np.array([0]), np.array([0]), rows[:, None])
    images: list[np.ndarray] = [np.empty((side, side), kind) for kind in kinds]
    for tiles, answers in _answers(view, question, whole.split(FIRST_SPLIT, view)):
        count = side // tiles.side
        for image, answer in zip(images, answers, strict=True):
            image.reshape(count, tiles.side, count, tiles.side)[tiles.y, :, tiles.x] = answer
    return [image[:height, :width] for image in images]


def _answers(
    view: View, question: Question, first: Tiles
) -> Iterator[tuple[Tiles, list[np.ndarray]]]:
    """Tiles that cover the picture, with answers shaped (tiles, y, x)."""
    voting, waiting = question.voting, [first]
    while waiting:
        for tiles in _in_batches(waiting.pop(), 4, voting):
            bounds = bound(view, voting, tiles.rows, *tiles.pixels(np.array([0, tiles.side - 1])))
            settled, answers = question.for_tiles(bounds)
            yield tiles[settled.nonzero()[0]], [answer[settled, None, None] for answer in answers]
            for doubtful in _narrowed(tiles, bounds.may_vote, ~settled):
                if doubtful.side > SMALLEST_TILE:
                    waiting.append(doubtful.split(2, view))
                else:
                    yield from _pixel_by_pixel(view, question, doubtful)


def _narrowed(tiles: Tiles, may_vote: np.ndarray, doubtful: np.ndarray) -> Iterator[Tiles]:
    """The doubtful tiles without the rows that cannot vote, in groups that need about as many."""
    counts = may_vote.sum(axis=0)
    chosen = doubtful.nonzero()[0]
    chosen = chosen[np.argsort(counts[chosen])]
    while len(chosen):
        width = counts[chosen[-1]]
        spare = width - counts[chosen]
        alike = spare * np.arange(1, len(chosen) + 1) <= 4000
        start = 0 if alike.all() else np.flatnonzero(~alike)[-1] + 1
        group, chosen = chosen[start:], chosen[:start]
        # Columns are filled up with rows that cannot vote, which do no harm.
        order = np.argsort(~may_vote[:, group], axis=0, kind="stable")[:width]
        yield Tiles(tiles.side, tiles.x[group], tiles.y[group], tiles.rows[order, group])


def _pixel_by_pixel(
    view: View, question: Question, doubtful: Tiles
) -> Iterator[tuple[Tiles, list[np.ndarray]]]:
    for tiles in _in_batches(doubtful, doubtful.side**2, question.voting):
        rows, (xs, ys) = tiles.rows, tiles.pixels(np.arange(tiles.side))
        distances = view.distances(rows, view.x.differences(rows, xs), view.y.differences(rows, ys))
        distances = np.ascontiguousarray(distances.transpose(2, 0, 1, 3))
        radius = kth_smallest(distances, question.voting.k)
        near = Candidates(rows[:, None, None], distances, radius, view.rounding(xs, ys))
        yield tiles, [answer.transpose(2, 0, 1) for answer in question.for_pixels(near)]


def _in_batches(tiles: Tiles, queries_each: int, voting: Voting) -> Iterator[Tiles]:
    numbers_each = queries_each * (len(tiles.rows) + voting.n_classes)
    return (tiles[batch] for batch in batches(np.arange(len(tiles.x)), numbers_each))
