"""A record as it is now, with undo and redo."""

from collections.abc import Hashable
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, Literal

from mlcore import InputError
from playground.work.record import Record

Event = dict[str, Any]
# What the app made can be made again, so only the user's work needs to be held on to.
Maker = Literal["user", "app", "exercise"]

MOST_STEPS = 100
MOST_BYTES = 16_000_000
MOST_COVERED = 10


@dataclass(frozen=True)
class Step:
    """A record as it was. Only the fields that changed go back, so later settings stay."""

    record: Any
    changed: tuple[str, ...] | None  # None if it was replaced whole
    maker: Maker

    @property
    def covers_work(self) -> bool:
        return self.changed is None and self.maker == "user"

    @cached_property
    def weight(self) -> int:
        values = map(vars(self.record).get, self.changed or vars(self.record))
        return sum(value.weight for value in values if isinstance(value, Record))


class History[R: Record]:
    def __init__(self, now: R) -> None:
        self.now = now
        self.maker: Maker = "app"
        self.link: str | None = None  # the link that it is still exactly as
        self.past: list[Step] = []
        self.future: list[Step] = []
        self._gesture: Hashable = None

    def set(self, **settings: Any) -> None:
        """Change what is not worth an Undo, such as k or the view."""
        if (changed := self.now.but(**settings)) != self.now:
            self.now, self.link = changed, None

    def edit(self, edited: R, gesture: Hashable = None) -> None:
        """Take an edit. Edits of one gesture, such as a brush stroke, are one step."""
        changed = [name for name, old in self.now if old != getattr(edited, name)]
        if not changed:
            return
        step = Step(self.now, tuple(changed), self.maker)
        if gesture is not None and gesture == self._gesture:
            first = self.past.pop()
            step = replace(first, changed=tuple({*changed, *(first.changed or ())}))
        self._advance(step, edited, "user", gesture)

    def load(self, other: R, maker: Maker = "user") -> None:
        """Replace everything, as one step."""
        self._advance(Step(self.now, None, self.maker), other, maker, None)

    def undo(self) -> None:
        self._travel(self.past, self.future)

    def redo(self) -> None:
        self._travel(self.future, self.past)

    @property
    def covered(self) -> list[Step]:
        """The user's work that something else has replaced, the latest first."""
        return [step for step in reversed(self.past) if step.covers_work]

    def bring_back(self, covered: Step) -> None:
        # It is in view again, so its old step need no longer be held on to.
        self.past = [replace(step, maker="app") if step is covered else step for step in self.past]
        self.load(covered.record)

    def before_exercises(self) -> R:
        """The record in use, or the one that an exercise lies on top of."""
        steps = [Step(self.now, None, self.maker), *reversed(self.past)]
        return next((step.record for step in steps if step.maker != "exercise"), self.now)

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

    def _advance(self, step: Step, to: R, maker: Maker, gesture: Hashable) -> None:
        # The last step is kept whatever its size, so that anything can be undone.
        self.past = [*latest(self.past, MOST_STEPS - 1, MOST_BYTES - step.weight), step]
        self.future = []
        self.now, self.maker, self.link, self._gesture = to, maker, None, gesture

    def _travel(self, source: list[Step], sink: list[Step]) -> None:
        if source:
            step = source[-1]
            changes = {name: getattr(step.record, name) for name in step.changed or ()}
            record = self.now.but(**changes) if changes else step.record
            source.pop()
            sink.append(Step(self.now, step.changed, self.maker))
            self.now, self.maker, self.link, self._gesture = record, step.maker, None, None


def latest(steps: list[Step], most_steps: int, most_bytes: int) -> list[Step]:
    """The last steps that fit. Covered work outlasts the steps in between, on limits of its own."""
    kept: list[Step] = []
    covered: list[Step] = []
    for place, step in enumerate(reversed(steps)):
        most_bytes -= step.weight
        if step.covers_work and _has_room(covered, step):
            covered.append(step)
            kept.append(step)
        elif place < most_steps and most_bytes >= 0:
            kept.append(step)
    return kept[::-1]


def _has_room(covered: list[Step], step: Step) -> bool:
    weight = sum(each.weight for each in [*covered, step])
    return not covered or (len(covered) < MOST_COVERED and weight <= MOST_BYTES)
