"""One visitor's results, kept until what they depend on changes."""

from collections.abc import Callable
from typing import Any, TypeVar

T = TypeVar("T")


class Memory:
    """Only the latest result of each name is kept, so this cannot grow."""

    def __init__(self) -> None:
        self._latest: dict[str, tuple[object, Any]] = {}

    def get(self, name: str, key: object, compute: Callable[[], T]) -> T:
        if name not in self._latest or self._latest[name][0] != key:
            self._latest.pop(name, None)
            self._latest[name] = (key, compute())
        return self._latest[name][1]

    def peek(self, name: str, key: object) -> Any:
        """The result if it is at hand, and otherwise None."""
        known, result = self._latest.get(name, (None, None))
        return result if known == key else None

    def put(self, name: str, key: object, result: object) -> None:
        self._latest[name] = (key, result)

    def within(self, name: str) -> "Memory":
        """A memory of its own, for a second user of the same names."""
        return self.get(name, None, Memory)
