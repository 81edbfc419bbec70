"""Everything on the KNN page."""

import math
from enum import IntEnum
from typing import Annotated, Literal, Self

import numpy as np
from pydantic import AfterValidator, Field, PlainSerializer, model_validator

from mlcore import InputError
from playground.charts.style import ClassStyle, class_styles
from playground.knn.points import Points, within_range
from playground.knn.view import View, view_of
from playground.work.record import Record, Seed

MOST_DRAWN_CLASSES = 8
MOST_CLASSES = 100
MOST_QUERIES = 20
MOST_K = 500


def _check_p(p: float) -> float:
    if not p >= 1:
        raise InputError("p must be 1 or more: below 1 the formula is not a distance.")
    return p


# JSON has no number for infinity.
Power = Annotated[
    float, AfterValidator(_check_p), PlainSerializer(lambda p: "inf" if p == math.inf else p)
]
Coordinate = Annotated[float, Field(allow_inf_nan=False), AfterValidator(within_range)]
Panel = Literal["answer", "steps", "working", "choose-k", "test", "points"]


class Step(IntEnum):
    """How far the selected query has come on its way to an answer."""

    QUERY, MEASURE, SORT, KEEP, VOTE = range(5)


class Query(Record):
    id: int = Field(ge=1, le=999_999)
    at: tuple[Coordinate, ...]

    @property
    def name(self) -> str:
        return f"Q{self.id}"


class KnnScene(Record):
    title: str = Field(default="Your points", max_length=200)
    about: str = Field(default="", max_length=2000)
    points: Points = Field(default_factory=lambda: Points.of([], []))
    classes: tuple[str, ...] = Field(default=("A", "B"), min_length=1, max_length=MOST_CLASSES)
    used: tuple[int, ...] = (0, 1)
    axes: tuple[int, int | None] = (0, 1)
    queries: tuple[Query, ...] = Field(default=(), max_length=MOST_QUERIES)
    selected: int | None = None

    k: int = Field(default=3, ge=1, le=MOST_K)
    p: Power = 2
    weights: Literal["uniform", "distance", "distance_squared"] = "uniform"
    scale: Literal["none", "minmax", "standard"] = "none"
    ties: Literal["all", "first"] = "all"
    test_percent: int = Field(default=0, ge=0, le=90)
    test_seed: Seed = 0

    view: View = View()
    equal_axes: bool = True
    snap: bool = False
    shading: Literal["winner", "share", "none"] = "winner"
    cells: bool = False
    mark_errors: bool = False
    panel: Panel = "answer"
    step: int = Field(default=0, ge=0, le=Step.VOTE)
    code: bool = False

    @model_validator(mode="after")
    def _check(self) -> Self:
        features, labels = range(len(self.points.features)), self.points.labels
        if not self.used or len(set(self.used) & set(features)) != len(self.used):
            raise InputError("Choose at least one of the table's features, each once.")
        if len(set(self.drawn) & set(self.used)) != min(2, len(self.used)) or (
            len(self.drawn) > len(self.used)
        ):
            raise InputError("The two axes must be two of the features in use.")
        if len(set(self.classes)) != len(self.classes) or not all(self.classes):
            raise InputError("Give each class a name of its own.")
        if len(labels) and not 0 <= labels.min() <= labels.max() < len(self.classes):
            raise InputError("A point has a class that is not in the list of classes.")
        if any(len(query.at) != len(features) for query in self.queries):
            raise InputError("A query needs a number for every feature.")
        if not self.view.is_drawable:
            raise InputError("The plane cannot be zoomed any further.")
        return self

    @property
    def drawn(self) -> list[int]:
        """The features on the axes: two, or one when only one is in use."""
        return [axis for axis in self.axes if axis is not None]

    @property
    def used_names(self) -> list[str]:
        return [self.points.features[feature] for feature in self.used]

    @property
    def styles(self) -> list[ClassStyle]:
        return class_styles(self.classes)

    @property
    def query(self) -> Query | None:
        """The selected query, or else the last."""
        chosen = [query for query in self.queries if query.id == self.selected]
        return (chosen or self.queries)[-1] if self.queries else None

    @property
    def anchor(self) -> np.ndarray:
        """What the plane is a slice through: the selected query, or else the medians."""
        if self.query:
            return np.array(self.query.at)
        columns = [column[~np.isnan(column)] for column in self.points.values.T]
        return np.array([np.median(column) if len(column) else 0 for column in columns], float)

    def on_plane(self, values: np.ndarray) -> np.ndarray:
        """Where rows of features are drawn. With one feature they lie on a line."""
        spots = np.zeros((len(values), 2))
        spots[:, : len(self.drawn)] = values[:, self.drawn]
        return spots

    def in_space(self, spots: np.ndarray, through: np.ndarray) -> np.ndarray:
        """Places on the plane as rows of features, the hidden ones taken from `through`."""
        values = np.tile(through, (len(spots), 1))
        values[:, self.drawn] = spots[:, : len(self.drawn)]
        return values

    def fitted_to_view(self) -> Self:
        everything = np.vstack([self.points.values, *[query.at for query in self.queries]])
        return self.but(view=view_of(self.on_plane(everything), self.equal_axes))
