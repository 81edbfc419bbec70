"""Quinlan's outer loop: grow a tree on a few rows, then add rows that it gets wrong."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from mlcore import progress
from mlcore.checks import whole_number
from mlcore.errors import InputError
from mlcore.id3.answers import ends_of, predict
from mlcore.id3.decision_tree import DecisionTree
from mlcore.id3.engine.dataset import encode, positions
from mlcore.id3.methods import ID3Classifier
from mlcore.randomness import random_keys

# On a noisy table the loop would creep towards the whole table for hundreds of rounds.
PATIENT_ROUNDS = 25  # after these, `add` no longer holds the window back
MOST_ROUNDS = 60
MOST_KEPT = 2_000_000  # window rows and tree nodes, in all rounds together


@dataclass(frozen=True, eq=False)
class Round:
    """Rows are positions in the whole table, as are the rows of the tree's nodes."""

    window: np.ndarray
    tree: DecisionTree
    exceptions: np.ndarray  # rows outside the window that the tree gets wrong
    added: np.ndarray
    hurried: bool  # it is past the patient rounds, and so added more than `add`
    took_all: bool  # a limit was reached, so `added` is every row outside the window


@dataclass(frozen=True, eq=False)
class Windowing:
    rounds: tuple[Round, ...]

    @property
    def tree(self) -> DecisionTree:
        return self.rounds[-1].tree


def grow_by_windowing(
    frame: Any,
    y: Any,
    window: int = 4,
    seed: int = 0,
    add: int | None = None,
    learner: DecisionTree | None = None,
    rows: Any = None,
) -> Windowing:
    """Each round adds up to `add` exceptions; by default, up to as many as the window holds.

    Only `rows` take part, if they are given.
    """
    whole_number(window, "The window")
    if add is not None:
        whole_number(add, "The number of exceptions to add")
    learner = learner or ID3Classifier()
    settings = learner.settings
    if settings.regression:
        raise InputError("Windowing adds the rows that get the wrong class, so it needs classes.")
    data = encode(frame, y, settings)
    keys = random_keys("window", data.n_rows, seed)

    def draw(among: np.ndarray, n: int) -> np.ndarray:
        return np.sort(among[keys[among].argsort()[:n]])

    rows, inside = positions(rows, data.n_rows), np.zeros(data.n_rows, bool)
    added = draw(rows, window)
    rounds: list[Round] = []
    kept = 0
    while len(added):
        inside[added] = True
        held, outside = rows[inside[rows]], rows[~inside[rows]]
        done = max(len(rounds) / MOST_ROUNDS, len(held) / len(rows), min(kept / MOST_KEPT, 1))
        with progress.part(done, done):  # the number of rounds is not known beforehand
            model = learner.grown_on(data, held, settings)
            predicted = predict(model.tree_, ends_of(model.tree_, data.read, outside), data.n_rows)
        exceptions = outside[predicted[outside] != data.target.y[outside]]
        kept += len(model.tree_.ends.rows) + len(model.grown_.tree_)
        took_all = len(exceptions) > 0 and (kept > MOST_KEPT or len(rounds) + 2 == MOST_ROUNDS)
        quota = add if add and len(rounds) < PATIENT_ROUNDS else len(held)
        added = outside if took_all else draw(exceptions, quota)
        hurried = add is not None and len(added) > add and not took_all
        rounds.append(Round(held, model, exceptions, added, hurried, took_all))
    return Windowing(tuple(rounds))
