"""Which exercise: a kind and a seed, as the address holds them."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from typing import Self
from urllib.parse import urlencode

from mlcore import InputError
from playground.practice.dice import Dice
from playground.practice.draft import Draft, Own
from playground.practice.exercise import Exercise
from playground.practice.kinds import (
    build,
    criteria,
    distance,
    follow,
    id3,
    knn,
    pruning,
    regions,
    regression,
    scores,
)

LAST_SEED = 999_999
TRIES = 24
# The user's data may allow no flawless exercise, and then every try is spent.
TRIES_ON_OWN = 8


@dataclass(frozen=True)
class Kind:
    title: str
    part: str  # of the scene
    make: Callable[[Draft], Exercise]


KINDS = {
    "classify": Kind("Classify a point", "knn", knn.classify),
    "regions": Kind("Draw the regions", "knn", regions.draw),
    "distance": Kind("Measure mixed columns", "knn", distance.mixed),
    "regression": Kind("Predict a number", "knn", regression.predict),
    "leave-one-out": Kind("Count leave-one-out errors", "knn", knn.count_errors),
    "follow": Kind("Follow the tree", "id3", follow.follow),
    "entropy": Kind("Compute an entropy", "id3", id3.entropy),
    "gain": Kind("Compute a gain", "id3", id3.gain),
    "split": Kind("Choose the split", "id3", id3.split),
    "build": Kind("Build the tree", "id3", build.build),
    "impurity": Kind("Gini and the error rate", "id3", criteria.impurity),
    "gain-ratio": Kind("Compute a gain ratio", "id3", criteria.gain_ratio),
    "threshold": Kind("Choose a threshold", "id3", criteria.threshold),
    "prune": Kind("Prune or keep", "id3", pruning.decide),
    "precision-recall": Kind("Precision and recall", "id3", scores.precision_or_recall),
}


@dataclass(frozen=True)
class Assignment:
    kind: str = "classify"
    seed: int = 1
    from_own: bool = False

    @classmethod
    def in_address(cls, parameters: Mapping[str, str]) -> Self:
        kind = parameters.get("kind", cls.kind).lower()
        seed, data = parameters.get("seed", str(cls.seed)), parameters.get("data")
        if kind not in KINDS:
            raise InputError(f"There is no exercise called {kind[:40]}. Try {', '.join(KINDS)}.")
        if not re.fullmatch("[0-9]{1,6}", seed):
            raise InputError(f"The seed must be a whole number from 0 to {LAST_SEED:,}.")
        if data not in (None, "own"):
            raise InputError("Write data=own for exercises on your own data, or leave data out.")
        return cls(kind, int(seed), data == "own")

    @property
    def address(self) -> dict[str, str]:
        data = {"data": "own"} if self.from_own else {}
        return {"kind": self.kind, "seed": str(self.seed)} | data

    @property
    def title(self) -> str:
        return f"{KINDS[self.kind].title}, number {self.seed}"

    def link(self, page: str) -> str:
        return f"{page}?{urlencode(self.address)}"

    def later(self, by: int = 1) -> Self:
        return replace(self, seed=(self.seed + by) % (LAST_SEED + 1))

    def exercise(self, own: Own | None = None) -> Exercise:
        """The first try in which every known slip shows, or else the best of them."""
        name = f"{self.kind} {self.seed}"
        dice, own = Dice(name), own if self.from_own else None
        tries: list[Exercise] = []
        for _ in range(TRIES_ON_OWN if own else TRIES):
            try:
                tries.append(KINDS[self.kind].make(Draft(Dice(f"plan {name}"), dice, own)))
            except InputError as error:
                unfit = error
                continue
            if not tries[-1].flaws:
                break
        if not tries:
            raise unfit
        return min(tries, key=lambda exercise: exercise.flaws)
