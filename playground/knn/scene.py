"""Everything on the KNN page."""

import math
from enum import IntEnum
from typing import Annotated, Any, Literal, Self

import numpy as np
from pydantic import AfterValidator, Field, model_serializer, model_validator

from mlcore import InputError
from mlcore.knn import METRICS, SCALES, Settings
from playground.charts.style import ClassStyle, class_styles
from playground.knn.points import Points, within_range
from playground.knn.view import View, view_of
from playground.work.record import Record, Seed

MOST_DRAWN_CLASSES = 8
MOST_CLASSES = 100
MOST_QUERIES = 20
MOST_K = 500
FIRST_SETTINGS = Settings(k=3)


Coordinate = Annotated[float, Field(allow_inf_nan=False), AfterValidator(within_range)]
Panel = Literal["answer", "steps", "working", "choose-k", "test", "points"]


def _for_json(setting: Any) -> Any:
    """JSON has no number for infinity, and 2.0 is the same setting as 2."""
    is_whole = isinstance(setting, float) and setting.is_integer() and setting < 1e15
    return "inf" if setting == math.inf else int(setting) if is_whole else setting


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

    settings: Settings = FIRST_SETTINGS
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

    # In a file, as in a link, each of the settings stands under its own name.

    @model_validator(mode="before")
    @classmethod
    def _gather_settings(cls, fields: Any) -> Any:
        if not isinstance(fields, dict) or "settings" in fields:
            return fields
        given = {name: fields[name] for name in vars(FIRST_SETTINGS) if name in fields}
        rest = {name: value for name, value in fields.items() if name not in given}
        return rest | {"settings": vars(FIRST_SETTINGS) | given}

    @model_serializer(mode="wrap")
    def _spread_settings(self, dump: Any) -> dict[str, Any]:
        settings = {name: _for_json(value) for name, value in vars(self.settings).items()}
        return {name: value for name, value in dump(self).items() if name != "settings"} | settings

    @model_validator(mode="after")
    def _check(self) -> Self:
        if self.settings.k > MOST_K:
            raise InputError(f"k can be at most {MOST_K}.")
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
    def is_scaled(self) -> bool:
        """Some distances ignore the choice of scaling."""
        heeded = "scale" in METRICS[self.settings.metric].settings
        return heeded and SCALES[self.settings.scale].learn is not None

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
