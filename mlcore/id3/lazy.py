"""A list whose items are made when asked for, since few of a long one are ever shown."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any


@dataclass(frozen=True, eq=False, repr=False)
class LazyList[Item](Sequence[Item]):
    _length: int
    _make: Callable[[int], Item]

    def __len__(self) -> int:
        return self._length

    def __getitem__(self, position: Any) -> Any:
        found = range(self._length)[position]
        return tuple(map(self._make, found)) if isinstance(found, range) else self._make(found)

    def __repr__(self) -> str:
        return f"[{', '.join(map(repr, self[:20]))}{', ...' * (len(self) > 20)}]"
