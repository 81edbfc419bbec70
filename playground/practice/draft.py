"""What an exercise is made from."""

from dataclasses import dataclass

import numpy as np

from mlcore import InputError
from playground.id3.lab import ID3Lab
from playground.knn.scene import KnnScene
from playground.practice.dice import Dice


@dataclass(frozen=True)
class Own:
    """The user's own data."""

    knn: KnnScene
    tree: ID3Lab


@dataclass(frozen=True)
class Draft:
    """One try at an exercise.

    `plan` throws the same on every try. It settles the story and the settings, so that those
    which make a good exercise less often are not crowded out. `dice` throws afresh.
    """

    plan: Dice
    dice: Dice
    own: Own | None

    def rows(self, labels: np.ndarray, most: int) -> list[int]:
        """A hand-sized choice of the user's rows, of at least two classes however rare."""
        if len(labels) == 0 or (labels == labels[0]).all():
            raise InputError("An exercise needs two classes, and your data has fewer. Add another.")
        first = self.dice.between(0, len(labels) - 1)
        others = np.flatnonzero(labels != labels[first])
        second = int(others[self.dice.between(0, len(others) - 1)])
        return self.dice.places(len(labels), most, [first, second])
