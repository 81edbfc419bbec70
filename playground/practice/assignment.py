"""Which exercise: a kind and a seed, as the address holds them."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from typing import Self

from mlcore import InputError
from playground.practice import follow, id3, knn
from playground.practice.dice import Dice
from playground.practice.exercise import Draft, Exercise, Own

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
    "leave-one-out": Kind("Count leave-one-out errors", "knn", knn.count_errors),
    "entropy": Kind("Compute an entropy", "id3", id3.entropy),
    "gain": Kind("Compute a gain", "id3", id3.gain),
    "split": Kind("Choose the split", "id3", id3.split),
    "follow": Kind("Follow the tree", "id3", follow.follow),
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
