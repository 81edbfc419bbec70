"""What a distance is: how it is named, measured and written out."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from itertools import islice
from typing import ClassVar

import numpy as np

from mlcore.errors import InputError
from mlcore.knn.features import UNSEEN, Feature, as_numbers
from mlcore.knn.scaling import SCALES, learn_scaling
from mlcore.knn.ties import SMALLEST, Tolerance

MOST_TERMS = 12

# A quantity's name, and TeX in pieces between which a line may break.
Equation = tuple[str, list[str]]


@dataclass(frozen=True)
class Pair:
    """Two encoded rows whose distance is to be written out, and how to write a number in TeX."""

    query: np.ndarray
    point: np.ndarray
    distance: float
    given: Callable[[float], str]  # for a number from the table
    result: Callable[[float], str]  # for one that was worked out


@dataclass(frozen=True)
class Sketch:
    """A way to put rows in an Lp space, where near ones are found quickly."""

    place: Callable[[np.ndarray], np.ndarray]  # from coordinates, to a row for each point
    p: float
    least: Callable[[np.ndarray], np.ndarray]  # from a distance there, the least true distance
    same_order: bool = True  # as a rule, nearer there means truly nearer


class Distance(ABC):
    """The class is the record of one distance. An instance measures to one table's rows."""

    name: ClassVar[str]
    title: ClassVar[str]
    formula: ClassVar[str]  # TeX
    about: ClassVar[str] = ""
    part_title: ClassVar[str] = "Difference"
    settings: ClassVar[tuple[str, ...]] = ("scale",)  # which of "p" and "scale" it heeds
    own_scale: ClassVar[str] = "none"  # if it does not heed "scale"
    needs: ClassVar[str] = ""  # the columns that it fits, if not all
    unknown_category: ClassVar[str] = "so it differs from every row there"

    def __init__(self, features: tuple[Feature, ...], rows: np.ndarray, p: float, scale: str):
        for feature in features:
            if not self.fits(feature):
                raise InputError(
                    f"{self.title} distance needs {self.needs}, and {feature.name} is not one. "
                    "Leave that column out, or choose another distance."
                )
        self.features, self.rows, self.p = features, rows, float(p)
        self.numeric = np.array([feature.numeric for feature in features])
        self.scale = SCALES[scale if "scale" in self.settings else self.own_scale]
        self.scaling = learn_scaling(rows, self.numeric, self.scale)
        self.points = self.place(rows)

    @classmethod
    def fits(cls, feature: Feature) -> bool:
        return True

    @abstractmethod
    def between(self, a: np.ndarray, b: np.ndarray) -> np.ndarray:
        """The distances between coordinates, which run along the first axis of each array."""

    def parts(self, query: np.ndarray, rows: np.ndarray) -> np.ndarray:
        """Each column's part in the distance from an encoded query to each encoded row."""
        return self.differences(query, rows)

    def working(self, pair: Pair) -> list[Equation]:
        """The formula with the numbers put in."""
        return [("d", [f"= {pair.result(pair.distance)}"])]

    @property
    def caption(self) -> str:
        return self.title

    def notes(self, cells: Iterable[str], query: np.ndarray) -> Iterator[str]:
        """A sentence for each special rule that this query brings into play."""
        for feature, cell, value in zip(self.features, cells, query, strict=True):
            if np.isnan(value):
                yield f"The query has no value for {feature.name}, {self.unknown_category}."
            elif value == UNSEEN and not feature.numeric:
                yield f"No training row has {feature.name} = {cell}, {self.unknown_category}."

    def differences(self, query: np.ndarray, rows: np.ndarray) -> np.ndarray:
        """Absolute and scaled. Categories differ by 0 or 1."""
        a, b = self.scaling.apply(query), self.scaling.apply(rows)
        return np.where(self.numeric, np.abs(a - b), a != b)

    def place(self, rows: np.ndarray) -> np.ndarray:
        """Encoded rows as the coordinates that `between` takes."""
        if self.scale.learn:
            rows = self.scaling.apply(rows)
            as_numbers(rows[:, self.numeric], "A scaled coordinate")
        return np.ascontiguousarray(rows.T)

    def tolerance(self, queries: np.ndarray) -> Tolerance:
        return Tolerance(np.full(len(queries), SMALLEST))

    # The last two only save time.

    def sketch(self) -> Sketch | None:
        """Without one, every query is measured against every row."""
        return None

    def simplify(self, column: int, numbers: np.ndarray) -> np.ndarray:
        """Equal results for numbers in this column that the distance cannot tell apart."""
        return numbers


def mismatches(a: Iterable[np.ndarray], b: Iterable[np.ndarray], columns: int) -> np.ndarray:
    """In how many columns the values differ."""
    different = (mine != theirs for mine, theirs in zip(a, b, strict=True))
    count = next(different).astype(np.min_scalar_type(columns))
    for column in different:
        count += column.view(np.uint8)
    return count


def series(terms: Iterable[str], joint: str = "+", around: tuple[str, str] = ("", "")) -> list[str]:
    """The pieces of "= a + b + ...". A long one is cut short."""
    shown = list(islice(terms, MOST_TERMS + 1))
    shown[MOST_TERMS:] = [r"\ldots"] * (len(shown) > MOST_TERMS)
    pieces = [f"{term} {joint}" for term in shown[:-1]] + [shown[-1] + around[1]]
    return [f"= {around[0]}{pieces[0]}", *pieces[1:]]


def bracketed(number: float, write: Callable[[float], str]) -> str:
    """A number that follows an operator."""
    return f"({write(number)})" if number < 0 else write(number)
