"""Answer keys. Each marks what was typed or chosen, and names the slip behind a wrong answer."""

import re
import unicodedata
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Generic, Literal, TypeVar

from mlcore import InputError, parse_number
from playground.explain.words import decimals, listed

T = TypeVar("T")

# In bits: how far rounding may move a slip's answer, and how far from the right one it should be.
NEAR = 0.011
APART = 0.03
DUST = 1e-9
LONGEST_ANSWER = 40


@dataclass(frozen=True)
class Mark:
    """A hint is no mark: the text was not an answer that could be judged."""

    verdict: Literal["right", "wrong", "hint"]
    text: str


@dataclass(frozen=True)
class Slip(Generic[T]):
    """A known mistake, and the answer that it leads to. Only `major` ones steer the generators."""

    name: str
    answer: T
    advice: str
    major: bool = True


@dataclass(frozen=True)
class Choice:
    """One of `options`. The first of `right` is the lab's answer, and the others tie with it."""

    label: str
    options: Sequence[str]
    right: Sequence[str]
    slips: Sequence[Slip[str]]

    @property
    def text(self) -> str:
        return _any_of(self.right)

    @property
    def hidden_slips(self) -> int:
        return sum(slip.major and slip.answer in self.right for slip in self.slips)

    def mark(self, chosen: str) -> Mark:
        if chosen not in self.options:
            return Mark("hint", "Choose an answer first.")
        return _exact_mark(chosen, self.right, self.slips)


@dataclass(frozen=True)
class Count:
    """How many of `total`. The first of `right` is the lab's answer; ties allow the others."""

    label: str
    total: int
    right: Sequence[int]
    slips: Sequence[Slip[int]]

    @property
    def text(self) -> str:
        return _any_of(self.right)

    @property
    def hidden_slips(self) -> int:
        return sum(slip.major and slip.answer in self.right for slip in self.slips)

    def mark(self, typed: str) -> Mark:
        # "2 of 6", "2/6" and "1/3" all mean two of the six.
        typed = re.sub(r"(out )?of", "/", _bare(typed, "errors?|points?|wrong"))
        value = _number(typed)
        if value is not None and "/" in typed:
            value = round(value * self.total, 6)
        if value is None or value not in range(self.total + 1):
            return Mark("hint", f"Type a whole number from 0 to {self.total}.")
        return _exact_mark(int(value), self.right, self.slips)


@dataclass(frozen=True)
class Bits:
    """An amount of information. `on_paper` gives what rounding along the way can make of it."""

    label: str
    right: float
    on_paper: Callable[[], Sequence[float]]
    slips: Sequence[Slip[float]]

    @property
    def text(self) -> str:
        return f"{decimals(self.right)} bits"

    @property
    def hidden_slips(self) -> int:
        return sum(slip.major and abs(slip.answer - self.right) < APART for slip in self.slips)

    def mark(self, typed: str) -> Mark:
        value = _number(_bare(typed, "bits?"))
        if value is None:
            return Mark("hint", "Type one number, such as 0.918, 0,918 or 3/4.")
        miss, short = abs(value - self.right), value == round(value, 2)
        slack = (0.005 if short else 0.001) + DUST
        honest = any(abs(value - result) <= slack for result in self.on_paper())
        slips = [slip for slip in self.slips if abs(slip.answer - self.right) > 0.001]
        slip = min(slips, key=lambda slip: abs(value - slip.answer), default=None)
        off = abs(value - slip.answer) if slip else float("inf")
        if honest and short and miss > DUST and off <= slack:
            return Mark("hint", "Give three decimals: to two, a wrong method gives this as well.")
        if honest and not off < min(miss, slack):
            rounded = "" if miss <= slack else " Yours differs only by rounding along the way."
            return Mark("right", f"Right: {self.text}.{rounded}")
        if slip and off <= min(miss, NEAR):
            return _wrong([slip])
        if value == round(self.right, 1):
            return Mark("hint", "Give at least two decimals.")
        if miss < APART:
            return Mark("wrong", "Not right, but close. Keep three decimals at every step.")
        return _wrong([])


Key = Choice | Count | Bits


def _exact_mark(answer: T, right: Sequence[T], slips: Sequence[Slip[T]]) -> Mark:
    if answer not in right:
        return _wrong([slip for slip in slips if slip.answer == answer])
    tie = f" There is a tie, so {listed(right)} are equally right." if len(right) > 1 else ""
    return Mark("right", f"Right: {answer}.{tie}")


def _wrong(slips: Sequence[Slip[T]]) -> Mark:
    advice = " ".join(slip.advice for slip in slips[:2])
    return Mark("wrong", f"Not right. {advice or 'Try again, or see the worked solution.'}")


def _any_of(answers: Sequence[object]) -> str:
    return " or ".join(map(str, answers)) + " (a tie)" * (len(answers) > 1)


def _bare(typed: str, units: str) -> str:
    """Without a leading = or a unit, and with ½ as 1/2."""
    typed = unicodedata.normalize("NFKC", typed[: LONGEST_ANSWER + 1]).replace("⁄", "/")
    return re.sub(rf"^[=≈~]|({units})\.?$", "", typed.strip().lower())


def _number(text: str) -> float | None:
    """A decimal or a fraction, or None for anything else."""
    above, slash, below = text.partition("/")
    try:
        value = parse_number(above) / (parse_number(below) if slash else 1)
    except (InputError, ZeroDivisionError):
        return None
    return value if len(text) <= LONGEST_ANSWER and abs(value) < 1e9 else None
