"""A record as it is now, with undo and redo."""

from collections.abc import Hashable
from typing import Any, Generic, TypeVar

from mlcore import InputError
from playground.work.record import Record

R = TypeVar("R", bound=Record)
Step = dict[str, Any]
Event = dict[str, Any]

MOST_STEPS = 100
MOST_BYTES = 16_000_000


class History(Generic[R]):
    """A step holds only the fields that it changed, so Undo leaves later settings alone."""

    def __init__(self, now: R) -> None:
        self.begin(now)

    def begin(self, now: R) -> None:
        self.now = now
        self.past: list[Step] = []
        self.future: list[Step] = []
        self._gesture: Hashable = None

    def set(self, **settings: Any) -> None:
        """Change what is not worth an Undo, such as k or the view."""
        self.now = self.now.but(**settings)

    def edit(self, edited: R, gesture: Hashable = None) -> None:
        """Take an edit. Edits of one gesture, such as a brush stroke, are one step."""
        step = {name: old for name, old in self.now if old != getattr(edited, name)}
        if not step:
            return
        if gesture is not None and gesture == self._gesture:
            step |= self.past.pop()
        self._advance(step, edited, gesture)

    def load(self, other: R) -> None:
        """Replace everything, as one step."""
        self._advance(dict(self.now), other, None)

    def undo(self) -> None:
        self._travel(self.past, self.future)

    def redo(self) -> None:
        self._travel(self.future, self.past)

    def take(self, event: Event) -> None:
        """The events that every picture may report."""
        match event:
            case {"type": "undo"}:
                self.undo()
            case {"type": "redo"}:
                self.redo()
            case {"type": "set", "settings": settings}:
                self.set(**settings)
            case {"type": "step", "field": field, "by": by, "last": last}:
                # Counted here, not in the browser, so that quick presses all take effect.
                self.set(**{field: min(max(min(self.now.value_of(field), last) + by, 0), last)})
            case _:
                raise InputError("The page and the server disagree. Reload; your work is kept.")

    def _advance(self, step: Step, to: R, gesture: Hashable) -> None:
        self.past.append(step)
        self.future.clear()
        self.now, self._gesture = to, gesture
        del self.past[:-MOST_STEPS]
        # The last step is kept whatever its size: a load can always be undone.
        while len(self.past) > 1 and sum(map(_weight, self.past)) > MOST_BYTES:
            del self.past[0]

    def _travel(self, source: list[Step], sink: list[Step]) -> None:
        if source:
            step = source.pop()
            sink.append({name: getattr(self.now, name) for name in step})
            self.now, self._gesture = self.now.but(**step), None


def _weight(step: Step) -> int:
    return sum(value.weight for value in step.values() if isinstance(value, Record))
