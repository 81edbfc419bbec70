"""Tests, and the branch that each sends a row down: one test as a record, and many as arrays."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from mlcore.id3.engine.attribute import UNSEEN, Attribute
from mlcore.id3.settings import Choice
from mlcore.kinds import MISSING

SHARED = -1  # the branch of a row that goes down all of them
CODE_BITS = 32


class _Comparison(NamedTuple):
    attribute: str
    op: str  # "=", "<=", ">" or "in"
    value: str | float | tuple[str, ...]


class Condition(_Comparison):
    unit = ("", "")  # of a threshold; it is no part of the comparison

    @property
    def key(self) -> str:
        """What names this branch in a path."""
        return self.op if self.op in ("<=", ">") else self._value_text

    @property
    def _value_text(self) -> str:
        if isinstance(self.value, tuple):
            return f"{{{', '.join(self.value)}}}"
        return self.value if isinstance(self.value, str) else repr(self.value).removesuffix(".0")

    def __str__(self) -> str:
        return f"{self.attribute} {self.op} {self._value_text}"


class Router(NamedTuple):
    """The tests of many nodes. One with no threshold tests a category."""

    thresholds: np.ndarray  # for each node, or NaN
    members: np.ndarray = np.empty(
        0, int
    )  # for tests by groups: node << CODE_BITS | code, ascending
    sides: np.ndarray = np.empty(0, int)  # the branch of each member

    def branches(self, nodes: np.ndarray, readings: np.ndarray, fractional: bool) -> np.ndarray:
        """The branch that each reading takes at its node; perhaps SHARED or UNSEEN."""
        thresholds, missing = self.thresholds.take(nodes), np.isnan(readings)
        by_value = np.isnan(thresholds) > missing
        branches = np.where(by_value, readings, readings > thresholds).astype(np.intp)
        if len(self.members):
            rows = (by_value & (branches >= 0)).nonzero()[0]
            keys = nodes.take(rows) << CODE_BITS | branches.take(rows)
            at = self.members[:-1].searchsorted(keys)
            branches[rows] = np.where(self.members.take(at) == keys, self.sides.take(at), UNSEEN)
        branches[missing] = SHARED if fractional else 2
        return branches

    def test(self, node: int, subject: Attribute) -> Test:
        if subject.numeric:
            return Test(subject, threshold=float(self.thresholds[node]))
        first, last = self.members.searchsorted([node << CODE_BITS, node + 1 << CODE_BITS])
        if first == last:
            return Test(subject)
        codes = self.members[first:last] - (node << CODE_BITS)
        return Test.by_groups(subject, codes, self.sides[first:last])


@dataclass(frozen=True, repr=False)
class Test:
    """A question about one attribute: its value, its side of a threshold, or its group."""

    __test__ = False  # for pytest, which goes by the name

    subject: Attribute
    threshold: float | None = None
    groups: tuple[tuple[str, ...], ...] | None = None

    @classmethod
    def by_groups(cls, subject: Attribute, codes: np.ndarray, sides: np.ndarray) -> Test:
        groups = (tuple(subject.keys[code] for code in codes[sides == side]) for side in (0, 1))
        return cls(subject, groups=tuple(groups))

    def __repr__(self) -> str:
        return f"Test({self.choice!r})"

    @property
    def attribute(self) -> str:
        return self.subject.name

    @property
    def choice(self) -> Choice:
        """What forces this very test."""
        if self.groups:
            return self.attribute, self.groups[0]
        return self.attribute if self.threshold is None else (self.attribute, self.threshold)

    @property
    def n_branches(self) -> int:
        return len(self.groups or self.subject.keys)

    def condition(self, branch: int) -> Condition:
        values: Sequence[str] = self.groups[branch] if self.groups else [self.subject.keys[branch]]
        if len(values) > 1:
            return Condition(self.attribute, "in", tuple(values))
        if self.threshold is None or values[0] == MISSING:
            return Condition(self.attribute, "=", values[0])
        condition = Condition(self.attribute, values[0], self.threshold)
        condition.unit = self.subject.unit
        return condition

    @cached_property
    def conditions(self) -> list[Condition]:
        return [self.condition(branch) for branch in range(self.n_branches)]

    def branches(self, readings: np.ndarray) -> np.ndarray:
        positions = self.subject.positions
        members = sorted(
            (positions[value], side)
            for side, group in enumerate(self.groups or ())
            for value in group
        )
        router = Router(np.array([self.threshold], float), *np.array(members, int).reshape(-1, 2).T)
        return router.branches(np.zeros(len(readings), int), readings, self.subject.fractional)
