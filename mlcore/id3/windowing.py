"""Quinlan's outer loop: grow a tree on a few rows, then add rows that it gets wrong."""

from dataclasses import dataclass
from numbers import Integral
from typing import Any

import numpy as np

from mlcore.errors import InputError
from mlcore.id3.classifier import ID3Classifier
from mlcore.id3.dataset import encode
from mlcore.id3.grow import grow
from mlcore.randomness import random_keys

# On a noisy table the loop would creep towards the whole table for hundreds of rounds.
PATIENT_ROUNDS = 25  # after these, `add` no longer holds the window back
MOST_ROUNDS = 60
MOST_KEPT = 2_000_000  # window rows and tree nodes, in all rounds together


@dataclass(frozen=True, eq=False)
class Round:
    """Rows are positions in the whole table, as are the rows of the tree's nodes."""

    window: np.ndarray
    tree: ID3Classifier
    exceptions: np.ndarray  # rows outside the window that the tree gets wrong
    added: np.ndarray
    took_all: bool  # a limit was reached, so `added` is every row outside the window


@dataclass(frozen=True, eq=False)
class Windowing:
    rounds: tuple[Round, ...]

    @property
    def tree(self) -> ID3Classifier:
        return self.rounds[-1].tree


def grow_by_windowing(
    frame: Any,
    y: Any,
    window: int = 4,
    seed: int = 0,
    add: int | None = None,
    learner: ID3Classifier | None = None,
) -> Windowing:
    """Each round adds up to `add` exceptions; by default, up to as many as the window holds."""
    _check_count("The window", window)
    if add is not None:
        _check_count("The number of exceptions to add", add)
    learner = learner or ID3Classifier()
    data = encode(frame, y, learner.numeric)
    keys = random_keys("window", data.n_rows, seed)

    def draw(rows: np.ndarray, n: int) -> np.ndarray:
        return np.sort(rows[keys[rows].argsort()[:n]])

    inside = np.zeros(data.n_rows, bool)
    added = draw(np.arange(data.n_rows), window)
    rounds: list[Round] = []
    kept = 0
    while len(added):
        inside[added] = True
        rows, outside = np.flatnonzero(inside), np.flatnonzero(~inside)
        tree = grow(data, rows, learner)
        exceptions = outside[tree.label[tree.descend(data.read, outside)] != data.y[outside]]
        kept += len(rows) + len(tree)
        took_all = len(exceptions) > 0 and (kept > MOST_KEPT or len(rounds) + 2 == MOST_ROUNDS)
        quota = add if add and len(rounds) < PATIENT_ROUNDS else len(rows)
        added = outside if took_all else draw(exceptions, quota)
        rounds.append(Round(rows, learner.with_tree(tree), exceptions, added, took_all))
    return Windowing(tuple(rounds))


def _check_count(name: str, count: int) -> None:
    if not isinstance(count, Integral) or count < 1:
        raise InputError(f"{name} must be a whole number of rows, 1 or more, not {count!r}.")
