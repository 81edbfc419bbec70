"""ID3 itself. The book recurses on one node at a time; this takes a whole depth at a time."""

import numpy as np

from mlcore.id3.budget import Budget
from mlcore.id3.columns import branch_taken
from mlcore.id3.dataset import Dataset
from mlcore.id3.forcing import Forcing
from mlcore.id3.layer import Layer, assemble
from mlcore.id3.level import Level
from mlcore.id3.scorer import TIE, Scorer
from mlcore.id3.search import search
from mlcore.id3.settings import Settings
from mlcore.id3.tree import Stop, Tree


def grow(data: Dataset, rows: np.ndarray, settings: Settings) -> Tree:
    scorer = Scorer(settings.criterion, len(rows))
    forcing, budget = Forcing(data, settings.forced or {}), Budget(data)
    layers = [Layer(0, 0, np.zeros(1, np.int32))]
    moving, place = rows, np.zeros(len(rows), int)
    reached = np.zeros(data.n_rows, int)
    while True:
        layer = layers[-1]
        reached[moving] = layer.first + place
        level = Level.of(data, moving, place, len(layer.label))
        layer.label[level.places] = level.majority()
        layer.stop[level.places] = Stop.PURE
        level = level.without_pure_nodes()
        if len(level.rows):
            _decide(data, layer, level, scorer, settings, forcing)
        if not layer.n_children.any():
            return assemble(data, settings.criterion, layers, rows, reached[rows])
        budget.spend(layer, len(level.rows))
        first_child = layer.n_children.cumsum() - layer.n_children
        forcing.descend(layer, first_child)
        moving, place = _send_down(data, layer, level, first_child)
        layers.append(layer.below())


def _decide(
    data: Dataset, layer: Layer, level: Level, scorer: Scorer, settings: Settings, forcing: Forcing
) -> None:
    """Give each impure node its best attribute, or its reason to stop."""
    found = search(data, level, scorer)
    best = found.scores.max(0)
    column = (found.scores >= best - TIE).argmax(0)  # the leftmost of those that tie
    stop = np.full(len(best), Stop.NONE)
    if settings.stop_at_zero_gain:
        stop[best <= TIE] = Stop.ZERO_GAIN
    if layer.depth == settings.max_depth:
        stop[:] = Stop.DEPTH
    stop[best == -np.inf] = Stop.NO_ATTRIBUTE
    layer.stop[level.places], layer.column[level.places] = stop, column
    forcing.apply(layer, level, found.scores)
    chosen = layer.column[level.places], np.arange(len(best))
    layer.low[level.places], layer.high[level.places] = found.low[chosen], found.high[chosen]
    layer.n_children[:] = np.where(layer.stop == Stop.NONE, data.n_branches[layer.column], 0)


def _send_down(
    data: Dataset, layer: Layer, level: Level, first_child: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    """The rows of the nodes that split, and the place that each reaches one level down."""
    place = level.group_place[level.group]
    moving = layer.stop[place] == Stop.NONE
    rows, place = level.rows[moving], place[moving]
    # No row of the node lies between `low` and the midpoint, so either divides them alike.
    branch = branch_taken(data.read(layer.column[place], rows), layer.low[place])
    return rows, first_child[place] + branch
