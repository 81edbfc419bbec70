"""Random draws that are the same in every release."""

from collections.abc import Sequence
from random import Random


class Dice:
    """Python promises a seed's sequence only for `random()`, and NumPy's generators not at all."""

    def __init__(self, seed: str) -> None:
        self.share = Random(seed).random

    def between(self, lowest: int, highest: int) -> int:
        return lowest + int(self.share() * (highest - lowest + 1))

    def pick[T](self, items: Sequence[T]) -> T:
        return items[self.between(0, len(items) - 1)]

    def places(self, length: int, most: int, start: Sequence[int] = ()) -> list[int]:
        """Up to `most` different places in a list, in order, with those of `start` among them."""
        if length <= most:
            return list(range(length))
        chosen = set(start)
        while len(chosen) < most:
            chosen.add(self.between(0, length - 1))
        return sorted(chosen)

    def shuffled[T](self, items: Sequence[T]) -> list[T]:
        return sorted(items, key=lambda _: self.share())
