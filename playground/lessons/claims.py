"""A lesson's small language: terms such as `gain of Day` or `accuracy at 15`, and claims."""

import operator
import re
from dataclasses import dataclass

from mlcore import InputError, Limits
from playground.document.words import measure as three_decimals
from playground.lessons.measures import measure_named
from playground.lessons.model import Lesson, Value
from playground.lessons.scenes import Lab, Start, lab_at
from playground.work.memory import Memory

TERM = re.compile(r"(?P<name>\w+)(?: of (?P<of>.+?))?(?: at (?P<at>.+))?")
NUMBER = re.compile(r"(-?[0-9]{1,12}(?:\.[0-9]+)?)(%?)")
QUOTED = re.compile(r"'(.*)'")
BLANK = re.compile(r"\{([^{}]*)\}")
SIGNS = {
    "=": operator.eq,
    "!=": operator.ne,
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
}
SIGN = re.compile(f" ({'|'.join(SIGNS)}) ")


@dataclass(frozen=True)
class Reading:
    value: float | str
    shown: str


class Reader:
    """Reads terms off a lesson's scene."""

    def __init__(self, lesson: Lesson, start: Start, limits: Limits) -> None:
        self.lesson, self.start, self.limits = lesson, start, limits
        self._memory = Memory()
        self._labs: dict[Value, Lab] = {}

    def lab(self, value: Value) -> Lab:
        if value not in self._labs:
            self._labs[value] = lab_at(self.lesson, self.start, value, self.limits, self._memory)
        return self._labs[value]

    def read(self, term: str, at: Value | None = None) -> Reading:
        """A term that names no value of the control is read `at` this one, or else at the start."""
        if not (parts := TERM.fullmatch(" ".join(term.split()))):
            raise InputError(f"“{term}” cannot be read. Write it like “accuracy at 5”.")
        name, control = parts["name"], self.lesson.control
        measure = measure_named(self.lesson.figure, name)
        if bool(parts["of"]) != bool(measure.of):
            form = f"{name} of {measure.of.upper()}" if measure.of else name
            raise InputError(f"Write “{term}” as “{form}” or “{form} at VALUE”.")
        if parts["at"]:
            at = control.value_of(parts["at"])
        lab = self.lab(control.first if at is None else at)
        value = measure.read(lab, parts["of"]) if measure.of else measure.read(lab)
        return Reading(value, measure.show(value))

    def fill(self, text: str) -> str:
        """The text with its `{terms}` filled in."""
        return BLANK.sub(lambda blank: self.read(blank[1]).shown, text)

    def fault_in(self, claim: str) -> str:
        """Why a claim is false, or nothing if it holds. `a < b < c` is two comparisons."""
        parts = SIGN.split(" ".join(claim.split()))
        terms, signs = parts[::2], parts[1::2]
        if not signs:
            raise InputError(f"“{claim}” needs one of {' '.join(SIGNS)}, with a space each side.")
        sides = [_literal(term) or self.read(term) for term in terms]
        if len({isinstance(side.value, str) for side in sides}) > 1:
            raise InputError(f"“{claim}” compares a name with a number. Put names in 'quotes'.")
        values = [_as_shown(side.value) for side in sides]
        if all(SIGNS[sign](a, b) for sign, a, b in zip(signs, values, values[1:], strict=False)):
            return ""
        found = [f"{t} is {s.shown}" for t, s in zip(terms, sides, strict=True) if not _literal(t)]
        return f"“{claim}” is false: {', '.join(found) or 'it measures nothing'}."


def _literal(term: str) -> Reading | None:
    if number := NUMBER.fullmatch(term):
        return Reading(float(number[1]) / (100 if number[2] else 1), term)
    return Reading(quoted[1], term) if (quoted := QUOTED.fullmatch(term)) else None


def _as_shown(value: float | str) -> float | str:
    """Numbers are compared as the page shows them, so that `entropy = 0.940` holds."""
    return value if isinstance(value, str) else float(three_decimals(value))
