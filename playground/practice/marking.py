"""Answer keys. Each marks what was typed or chosen, and names the slip behind a wrong answer."""

import re
import unicodedata
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Literal

from mlcore import InputError, parse_number
from playground.document.words import decimals, listed

# How far rounding may move a slip's answer, and how far from the right one it should be.
NEAR = 0.011
APART = 0.03
DUST = 1e-9
LONGEST_ANSWER = 40
TRY_AGAIN = "Try again, or see the worked solution."
SIGNS = {"right": "✓", "wrong": "✗", "hint": "?"}


@dataclass(frozen=True)
class Mark:
    """A hint is no mark: the text was not an answer that could be judged."""

    verdict: Literal["right", "wrong", "hint"]
    text: str


@dataclass(frozen=True)
class Slip[T]:
    """A known mistake, and the answer that it leads to. Only `major` ones steer the generators."""

    name: str
    answer: T
    advice: str
    major: bool = True


@dataclass(frozen=True)
class _Exact[T]:
    """The first of `right` is the lab's answer, and ties allow the others."""

    label: str
    right: Sequence[T]
    slips: Sequence[Slip[T]]

    @property
    def text(self) -> str:
        return " or ".join(map(str, self.right)) + " (a tie)" * (len(self.right) > 1)

    @property
    def hidden_slips(self) -> int:
        return sum(slip.major and slip.answer in self.right for slip in self.slips)

    def _judge(self, answer: T) -> Mark:
        if answer not in self.right:
            return wrong([slip for slip in self.slips if slip.answer == answer])
        tie = f" There is a tie, so {listed(self.right)} are equally right."
        return Mark("right", f"Right: {answer}.{tie if len(self.right) > 1 else ''}")


@dataclass(frozen=True)
class MultipleChoice(_Exact[str]):
    options: Sequence[str]

    def mark(self, chosen: str) -> Mark:
        if chosen not in self.options:
            return Mark("hint", "Choose an answer first.")
        return self._judge(chosen)


@dataclass(frozen=True)
class Count(_Exact[int]):
    total: int

    def mark(self, typed: str) -> Mark:
        # "2 of 6", "2/6" and "1/3" all mean two of the six.
        typed = re.sub(r"(out )?of", "/", _bare(typed, "errors?|points?|wrong"))
        value = _number(typed, "," if "," in typed else ".")
        if value is not None and "/" in typed:
            value = round(value * self.total, 6)
        if value is None or value not in range(self.total + 1):
            return Mark("hint", f"Type a whole number from 0 to {self.total}.")
        return self._judge(int(value))


@dataclass(frozen=True)
class Amount:
    """A number. `on_paper` gives what rounding along the way can make of it."""

    label: str
    right: float
    on_paper: Callable[[], Sequence[float]]
    slips: Sequence[Slip[float]]
    unit: str = ""

    @property
    def text(self) -> str:
        return f"{decimals(self.right)} {self.unit}".strip()

    @cached_property
    def results(self) -> set[float]:
        return set(self.on_paper())

    @property
    def telling_slips(self) -> list[Slip[float]]:
        """Those whose answer is not the right one."""
        return [slip for slip in self.slips if abs(slip.answer - self.right) > 0.001]

    @property
    def hidden_slips(self) -> int:
        return sum(slip.major and abs(slip.answer - self.right) < APART for slip in self.slips)

    def mark(self, typed: str) -> Mark:
        # A comma is a decimal mark, unless the answer runs to thousands and it fits better so.
        marks = ",." if abs(self.right) >= 1000 else "," if "," in typed else "."
        readings = [n for mark in marks if (n := _number(_bare(typed, "bits?"), mark)) is not None]
        if not readings:
            return Mark("hint", "Type one number, such as 0.918 or 3/4.")
        value = min(readings, key=lambda reading: abs(reading - self.right))
        miss, short = abs(value - self.right), value == round(value, 2)
        slack = (0.005 if short else 0.001) + DUST
        honest = any(abs(value - result) <= slack for result in self.results)
        slips = self.telling_slips
        slip = min(slips, key=lambda slip: abs(value - slip.answer), default=None)
        off = abs(value - slip.answer) if slip else float("inf")
        padded = re.search(r"[.,]\d{3}", typed)  # 0.540 has three decimals
        if honest and short and not padded and miss > DUST and off <= slack:
            return Mark("hint", "Give three decimals: to two, a wrong method gives this as well.")
        if honest and not off < min(miss, slack):
            rounded = "" if miss <= slack else " Yours differs only by rounding along the way."
            return Mark("right", f"Right: {self.text}.{rounded}")
        if slip and off <= min(miss, NEAR):
            return wrong([same for same in slips if abs(same.answer - slip.answer) <= 0.001])
        if value == round(self.right, 1):
            return Mark("hint", "Give at least two decimals.")
        if miss < APART:
            return Mark("wrong", "Not right, but close. Keep three decimals at every step.")
        return wrong([])


def wrong[T](slips: Sequence[Slip[T]]) -> Mark:
    advice = " ".join(slip.advice for slip in slips)
    return Mark("wrong", f"Not right. {advice or TRY_AGAIN}")


def _bare(typed: str, units: str) -> str:
    """Without a leading = or a unit, and with ½ as 1/2."""
    typed = unicodedata.normalize("NFKC", typed[: LONGEST_ANSWER + 1]).replace("⁄", "/")
    return re.sub(rf"^[=≈~]|({units})\.?$", "", typed.strip().lower())


def _number(text: str, mark: str) -> float | None:
    """A decimal, a fraction or a percentage, or None for anything else."""
    above, slash, below = re.sub("%$", "/100", text).partition("/")
    try:
        value = parse_number(above, mark) / (parse_number(below, mark) if slash else 1)
    except InputError, ZeroDivisionError:
        return None
    return value if len(text) <= LONGEST_ANSWER and abs(value) < 1e15 else None
