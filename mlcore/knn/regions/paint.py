"""Filling a picture: settle a tile if its answer is certain, and split it if not."""

from collections.abc import Iterator
from contextlib import suppress
from math import prod
from typing import Protocol

import numpy as np

from mlcore import progress
from mlcore.knn.regions.bounds import Bounds
from mlcore.knn.regions.pixels import Pixels
from mlcore.knn.regions.slices import SLICES, Slice
from mlcore.knn.regions.tiles import WORTH_A_BATCH, Tiles, joined
from mlcore.knn.search import Search, batches
from mlcore.knn.ties import Candidates
from mlcore.knn.vote import Voting

SMALLEST_TILE = 16  # pixels; below this, voting at each pixel is quicker than bounding
# Pairs of a tile and a candidate that are held at once, besides so many for each training row.
MOST_PAIRS, PAIRS_A_ROW = 2_000_000, 16
# In distances measured: what a quick picture may cost to be exact, and what it may cost if not.
EXACT_EFFORT, BLOCK_EFFORT = 80_000_000, 12_000_000

Layers = list[np.ndarray]  # one array for each layer of the picture


class Quantity(Protocol):
    """What a picture shows."""

    voting: Voting
    layers: tuple[type, ...]  # the kind of number in each

    def for_tiles(self, bounds: Bounds) -> tuple[np.ndarray, Layers]:
        """Which tiles have one answer throughout, and the answers."""

    def for_pixels(self, near: Candidates) -> Layers: ...


def paint(pixels: Pixels, search: Search, question: Quantity, quick: bool) -> tuple[Layers, int]:
    """The answer at every pixel, and the side of the blocks that share one: 1 if it is exact."""
    if kind := SLICES.get(type(search.distance)):
        with suppress(_TooManyPairs):
            painter = _Painter(kind(search.distance, pixels), question, search.rows[:-1], quick)
            return [image[: len(pixels.ys), : len(pixels.xs)] for image in painter.images], 1
    block = _affordable_block(pixels, search, question.voting.k) if quick else 1
    return _without_tiles(pixels, search, question, block), block


class _TooManyPairs(Exception):
    """Tiles rule out too few rows for a quick picture."""


class _Painter:
    def __init__(self, plane: Slice, question: Quantity, rows: np.ndarray, quick: bool) -> None:
        self.plane, self.question, self.quick = plane, question, quick
        self.most_pairs = MOST_PAIRS + PAIRS_A_ROW * len(rows)
        width, height = (1 << (side - 1).bit_length() for side in plane.size)  # up to powers of two
        self.images: Layers = [np.empty((height, width), kind) for kind in question.layers]
        self.done = 0
        zero = np.zeros(1, int)
        tiles = Tiles(width, height, zero, zero, zero, np.array([len(rows)]), rows)
        # A quarter of the picture is seldom settled, nor is a small batch worth a round of its own.
        tiles = tiles.split(plane)
        while tiles.area > 4 * SMALLEST_TILE and 4 * tiles.counts.sum() < WORTH_A_BATCH // 2:
            tiles = tiles.split(plane)
        self.cover(tiles)

    def cover(self, tiles: Tiles) -> None:
        while len(tiles) and tiles.area > SMALLEST_TILE:
            if 4 * tiles.counts.sum() <= self.most_pairs:
                tiles = joined(list(self.settle(tiles.split(self.plane))))
            elif self.quick:
                raise _TooManyPairs
            else:
                self.cover(tiles[: len(tiles) // 2])
                tiles = tiles[len(tiles) // 2 :]
        self.vote(tiles)

    def settle(self, tiles: Tiles) -> Iterator[Tiles]:
        """Fill the tiles that are certain, and give the others with fewer candidates."""
        for batch in tiles.batches(4, self.question.voting.n_totals):
            bounds = Bounds(self.plane, self.question.voting, batch)
            settled, answers = self.question.for_tiles(bounds)
            self.fill(batch[settled], [answer[settled, None, None] for answer in answers])
            yield batch.narrowed(bounds.kept, bounds.counts)[~settled]

    def vote(self, tiles: Tiles) -> None:
        """Count the votes at each pixel."""
        plane, voting = self.plane, self.question.voting
        for batch in tiles.batches(tiles.area, voting.n_totals):
            # Shaped (candidates, y, x, tiles): NumPy is quickest with the longest axis last.
            rows = batch.candidates(along=0)[:, None, None]
            xs, ys = batch.pixels(plane, range(tiles.width), range(tiles.height))
            near = plane.candidates(rows, xs, ys[:, None], voting.k)
            self.fill(batch, [a.transpose(2, 0, 1) for a in self.question.for_pixels(near)])

    def fill(self, tiles: Tiles, answers: Layers) -> None:
        """Answers are shaped (tiles, y, x)."""
        for image, answer in zip(self.images, answers, strict=True):
            in_tiles = (-1, tiles.height, image.shape[1] // tiles.width, tiles.width)
            image.reshape(in_tiles)[tiles.y, :, tiles.x] = answer
        self.done += len(tiles) * tiles.area
        progress.report(self.done / self.images[0].size)


def _affordable_block(pixels: Pixels, search: Search, k: int) -> int:
    across, up = (np.linspace(0, len(side) - 1, 4, dtype=int) for side in (pixels.xs, pixels.ys))
    effort = search.effort(pixels.queries(across.repeat(4), np.tile(up, 4)), k)
    block = 1
    while True:
        count = prod(len(_distinct(pixels, search, axis, block)[0]) for axis in (0, 1))
        if count == 1 or count * effort <= (EXACT_EFFORT if block == 1 else BLOCK_EFFORT):
            return block
        block *= 2


def _without_tiles(pixels: Pixels, search: Search, question: Quantity, block: int) -> Layers:
    """Any distance can be asked pixel by pixel, once for all that it cannot tell apart."""
    (columns, across), (lines, up) = (_distinct(pixels, search, axis, block) for axis in (0, 1))
    voting, count = question.voting, len(columns) * len(lines)
    images: Layers = [np.empty(count, kind) for kind in question.layers]
    for group in progress.track(list(batches(np.arange(count), len(pixels.through)))):
        queries = pixels.queries(columns[group % len(columns)], lines[group // len(columns)])
        for batch, near in search.candidates(queries, voting.k, voting.n_totals):
            for image, answer in zip(images, question.for_pixels(near), strict=True):
                image[group[batch]] = answer
    return [image.reshape(len(lines), -1)[up].take(across, axis=1) for image in images]


def _distinct(pixels: Pixels, search: Search, axis: int, block: int) -> tuple[np.ndarray, ...]:
    """Along one axis, the pixels to ask, and for every pixel which of them answers for it."""
    centres = (pixels.xs, pixels.ys)[axis]
    middles = np.minimum(np.arange(len(centres)) // block * block + block // 2, len(centres) - 1)
    values = np.zeros(len(centres))
    if axis < len(pixels.shown):
        values = search.distance.simplify(pixels.shown[axis], centres[middles])
    _, first, which = np.unique(values, return_index=True, return_inverse=True)
    return middles[first], which
