"""One visitor's results, kept until what they depend on changes."""

from collections.abc import Callable
from typing import Any

from mlcore import InputError


class Stopped(Exception):
    """Work that was ended early, by the user or at the time limit.

    It is no InputError, since code that catches one goes on in another way.
    """

    offered_in = -1  # the last run that offered to try it again


class Memory:
    """Only the latest result of each name is kept, so this cannot grow. A refusal is a result."""

    def __init__(self) -> None:
        self._latest: dict[str, tuple[object, Any]] = {}

    def get[T](self, name: str, key: object, compute: Callable[[], T]) -> T:
        if name not in self._latest or self._latest[name][0] != key:
            self._latest.pop(name, None)
            try:
                self._latest[name] = (key, compute())
            except (InputError, Stopped) as refusal:
                # Its traceback would hold on to all that had been computed.
                refusal.__context__ = refusal.__cause__ = None
                self._latest[name] = (key, refusal.with_traceback(None))
        result = self._latest[name][1]
        if isinstance(result, InputError | Stopped):
            raise result.with_traceback(None)
        return result

    def peek(self, name: str, key: object) -> Any:
        """The result if it is at hand, and otherwise None."""
        known, result = self._latest.get(name, (None, None))
        return result if known == key and not isinstance(result, Exception) else None

    def put(self, name: str, key: object, result: object) -> None:
        self._latest[name] = (key, result)

    def within(self, name: str) -> Memory:
        """A memory of its own, for a second user of the same names."""
        return self.get(name, None, Memory)

    def forget_stopped(self) -> None:
        for name, (_, result) in list(self._latest.items()):
            if isinstance(result, Stopped):
                del self._latest[name]
            elif isinstance(result, Memory):
                result.forget_stopped()
