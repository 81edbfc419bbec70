"""Filling a picture: settle a tile if its answer is certain, and split it if not."""

from collections.abc import Iterator
from typing import Protocol

import numpy as np

from mlcore.knn.bounds import Bounds, bound
from mlcore.knn.distance import kth_smallest
from mlcore.knn.tiles import Tiles
from mlcore.knn.view import View
from mlcore.knn.vote import Candidates, Voting

SMALLEST_TILE = 16  # pixels; below this, voting at each pixel is quicker than bounding

Answers = list[np.ndarray]  # one array for each layer of the picture


class Question(Protocol):
    """What a picture shows."""

    voting: Voting
    layers: tuple[type, ...]  # the kind of number in each

    def for_tiles(self, bounds: Bounds) -> tuple[np.ndarray, Answers]:
        """Which tiles have one answer throughout, and the answers."""

    def for_pixels(self, near: Candidates) -> Answers: ...


def paint(view: View, question: Question) -> Answers:
    """The answer at every pixel."""
    sizes = len(view.x.centres), len(view.y.centres)
    width, height = (1 << (size - 1).bit_length() for size in sizes)  # up to powers of two
    whole = Tiles(width, height, np.array([0]), np.array([0]), view.rows[None])
    images: Answers = [np.empty((height, width), kind) for kind in question.layers]
    for tiles, answers in _cover(view, question, whole):
        in_tiles = (height // tiles.height, tiles.height, width // tiles.width, tiles.width)
        for image, answer in zip(images, answers, strict=True):
            image.reshape(in_tiles)[tiles.y, :, tiles.x] = answer
    return [image[: sizes[1], : sizes[0]] for image in images]


def _cover(view: View, question: Question, whole: Tiles) -> Iterator[tuple[Tiles, Answers]]:
    """Tiles that cover the picture, with answers shaped (tiles, y, x)."""
    voting = question.voting
    waiting = [whole.split(view)]  # a quarter of the picture is seldom settled, so is not tried
    while waiting:
        for tiles in waiting.pop().split(view).batches(4, voting.n_classes):
            bounds = bound(view, voting, tiles)
            settled, answers = question.for_tiles(bounds)
            yield tiles[settled], [answer[settled, None, None] for answer in answers]
            for doubtful in tiles.narrowed(np.flatnonzero(~settled), bounds.rows, bounds.total()):
                if doubtful.area > SMALLEST_TILE:
                    waiting.append(doubtful)
                else:
                    for batch in doubtful.batches(doubtful.area, voting.n_classes):
                        yield batch, _pixel_by_pixel(view, question, batch)


def _pixel_by_pixel(view: View, question: Question, tiles: Tiles) -> Answers:
    # Arrays are shaped (candidates, y, x, tiles): NumPy is quickest with the longest axis last.
    rows = np.ascontiguousarray(tiles.rows.T)[:, None, None]
    xs, ys = tiles.pixels(range(tiles.width), range(tiles.height))
    dx, dy = view.x.differences(rows, xs), view.y.differences(rows, ys[:, None])
    distances = view.distances(rows, dx, dy)
    radius = kth_smallest(distances, question.voting.k)
    near = Candidates(rows, distances, radius, view.rounding(xs, ys))
    return [answer.transpose(2, 0, 1) for answer in question.for_pixels(near)]
