"""Everything on the KNN page."""

import math
from collections.abc import Sequence
from dataclasses import replace
from enum import IntEnum
from operator import not_
from typing import Annotated, Any, Literal, Self

import numpy as np
from pydantic import AfterValidator, Field, NonNegativeInt, model_serializer, model_validator

from mlcore import InputError
from mlcore.knn import METRICS, SCALES, Settings
from playground.charts.style import ClassStyle, class_styles, number_colours
from playground.evaluation.scene import EvaluatedScene
from playground.knn import tables
from playground.knn.points import FIRST_CLASSES, MOST_CLASSES, Points, within_range
from playground.knn.tables import MOST_QUERIES
from playground.knn.view import View, are_far, view_of
from playground.tables.record import TableRecord
from playground.tables.scene import TableScene
from playground.work.record import Record

MOST_DRAWN_CLASSES = 8
MOST_K = 500
MOST_BANDS = 20  # along a grid's axis; further categories share one with the missing values
FIRST_SETTINGS = Settings(k=3)


Coordinate = Annotated[float, Field(allow_inf_nan=False), AfterValidator(within_range)]
Panel = Literal[
    "answer", "steps", "working", "kd-tree", "choose-k", "test", "classify", "points", "export"
]


def _for_json(setting: Any) -> Any:
    """JSON has no number for infinity, and 2.0 is the same setting as 2."""
    is_whole = isinstance(setting, float) and setting.is_integer() and setting < 1e15
    return "inf" if setting == math.inf else int(setting) if is_whole else setting


class QueryStep(IntEnum):
    """How far the selected query has come on its way to an answer."""

    QUERY, MEASURE, SORT, KEEP, VOTE = range(5)


class Query(Record):
    id: int = Field(ge=1, le=999_999)
    at: tuple[Coordinate | str, ...]  # text for a category
    # Its values in columns that are not in use, for when they are again.
    aside: dict[str, Coordinate | str] = Field(default_factory=dict, exclude_if=not_)

    @property
    def name(self) -> str:
        return f"Q{self.id}"


class KnnScene(TableScene, EvaluatedScene):
    title: str = Field(default="Your points", max_length=200)
    data: TableRecord = None  # type: ignore[assignment]
    points: Points = Field(default=None, exclude=True)  # type: ignore[assignment]
    classes: tuple[str, ...] = Field(default=FIRST_CLASSES, min_length=1, max_length=MOST_CLASSES)
    erased: tuple[int, ...] = ()  # ids that points once had
    axes: tuple[int, int | None] = (0, 1)
    queries: tuple[Query, ...] = Field(default=(), max_length=MOST_QUERIES)
    selected: int | None = None

    settings: Settings = FIRST_SETTINGS

    picture: Literal["axes", "distances"] | None = None  # or whichever suits the columns
    view: View = View()
    equal_axes: bool = True
    snap: bool = False
    shading: Literal["winner", "share", "none"] = "winner"
    cells: bool = False
    mark_errors: bool = False
    panel: Panel = "answer"
    step: int = Field(default=0, ge=0, le=QueryStep.VOTE)
    code: bool = False
    error: Literal["rmse", "mae"] = "rmse"  # which Choose k plots, where the target is a number
    kd_phase: Literal["build", "search"] = "build"
    kd_step: NonNegativeInt = 0
    kd_on_plane: bool = False  # cut along the plane's axes alone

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

    @model_validator(mode="before")
    @classmethod
    def _in_step(cls, fields: Any) -> Any:
        """Give either `data` or `points`, and the other follows."""
        return tables.in_step(fields) if isinstance(fields, dict) else fields

    @model_validator(mode="after")
    def _check(self) -> Self:
        if self.settings.k > MOST_K:
            raise InputError(f"k can be at most {MOST_K}.")
        points, features = self.points, range(len(self.points.features))
        if len(set(self.drawn) & set(features)) != min(2, len(features)) or (
            len(self.drawn) > len(features)
        ):
            raise InputError("The two axes must be two of the features in use.")
        kinds = [float if known is None else str for known in points.categories]
        if any(list(map(type, query.at)) != kinds for query in self.queries):
            raise InputError("A query needs a number or a category for every feature.")
        if not self.view.is_drawable:
            raise InputError("The plane cannot be zoomed any further.")
        return self

    def with_table(self, title: str, data: TableRecord) -> KnnScene:
        return tables.with_table(self, title, data)

    def as_first_read(self, data: TableRecord) -> TableRecord:
        guesses = data.origin.guesses if data.origin else ()
        return tables.with_codes_as_numbers(data, [guess.note for guess in guesses])

    def with_data(self, data: TableRecord) -> KnnScene:
        return tables.with_data(self, data)

    def with_class_renamed(self, old: str, new: str) -> KnnScene:
        return tables.with_class_renamed(self, old, new)

    def in_use(self, row_names: bool = False) -> Self:
        queries = [query.but(aside={}) for query in self.queries]
        return super().in_use(row_names).but(queries=queries)

    @property
    def weight(self) -> int:
        return super().weight - self.points.weight  # which are not stored

    @property
    def drawn(self) -> list[int]:
        """The features on the axes: two, or one when only one is in use."""
        return [axis for axis in self.axes if axis is not None]

    @property
    def numeric(self) -> list[int]:
        return self.points.numeric

    @property
    def has_numeric_axes(self) -> bool:
        return not any(self.points.features[axis] in self.points.codes for axis in self.drawn)

    @property
    def predicts_numbers(self) -> bool:
        return self.points.targets is not None

    @property
    def is_curve(self) -> bool:
        """Whether the target goes up the plane, against the one feature."""
        return self.predicts_numbers and len(self.drawn) == 1 and self.has_numeric_axes

    @property
    def is_all_on_the_plane(self) -> bool:
        return self.has_numeric_axes and len(self.drawn) == len(self.points.features)

    @property
    def shows_distances(self) -> bool:
        if self.picture is None or self.is_all_on_the_plane:
            return not self.has_numeric_axes
        return self.picture == "distances"

    @property
    def outcomes(self) -> np.ndarray:
        """Each point's number, or its place in `classes`."""
        return self.points.labels if self.points.targets is None else self.points.targets

    @property
    def target_title(self) -> str:
        return self.data.schema.target.label

    @property
    def target_range(self) -> tuple[float, float]:
        """The ends of the scale of colours."""
        numbers = self.outcomes[:, None]
        numbers = numbers[~are_far(numbers, numbers)]
        low, high = (float(numbers.min()), float(numbers.max())) if len(numbers) else (0, 10)
        margin = 0 if high - low > 1e-12 * abs(low) else max(abs(low), 1) / 2
        return low - margin, high + margin

    @property
    def is_scaled(self) -> bool:
        """Some distances ignore the choice of scaling."""
        heeded = "scale" in METRICS[self.settings.metric].settings
        return heeded and SCALES[self.settings.scale].learn is not None

    @property
    def styles(self) -> list[ClassStyle]:
        return class_styles(self.classes)

    def styles_of(self, outcomes: Sequence[float] | np.ndarray) -> list[ClassStyle]:
        """A number has its colour on the scale. On a curve's plane, its height shows it."""
        styles = self.styles
        if not self.predicts_numbers or self.is_curve:
            return [styles[0 if self.is_curve else int(outcome)] for outcome in outcomes]
        low, high = self.target_range
        colours = number_colours((number - low) / (high - low) for number in outcomes)
        return [replace(styles[0], colour=colour) for colour in colours]

    @property
    def query(self) -> Query | None:
        """The selected query, or else the last."""
        chosen = [query for query in self.queries if query.id == self.selected]
        return (chosen or self.queries)[-1] if self.queries else None

    @property
    def anchor(self) -> np.ndarray:
        """What the plane is a slice through: the selected query, or else the medians."""
        return self.points.encode(self.query.at) if self.query else self.points.typical

    @property
    def through(self) -> Sequence[float | str]:
        """The same, with categories as their text."""
        return self.query.at if self.query else self.points.decode(self.anchor)

    @property
    def query_values(self) -> np.ndarray:
        rows = [self.points.encode(query.at) for query in self.queries]
        return np.reshape(rows, (-1, len(self.points.features)))

    @property
    def spots(self) -> np.ndarray:
        """Where the points are on the plane."""
        spots = self.on_plane(self.points.values)
        if self.is_curve:
            spots[:, 1] = self.outcomes
        return spots

    def on_plane(self, values: np.ndarray) -> np.ndarray:
        """Where rows of features are drawn. With one feature they lie on a line."""
        spots = np.zeros((len(values), 2))
        spots[:, : len(self.drawn)] = values[:, self.drawn]
        return spots

    def in_space(self, spots: np.ndarray, through: np.ndarray) -> np.ndarray:
        """Places on the plane as rows of features, the hidden ones taken from `through`."""
        values = np.tile(through, (len(spots), 1))
        values[:, self.drawn] = spots[:, : len(self.drawn)]
        for axis in set(self.drawn) - set(self.numeric):
            values[:, axis] = np.rint(values[:, axis])
        return values

    def fitted_to_view(self, far_too: bool = False) -> Self:
        """A view of the points and queries, but for any that would squash the rest into a dot."""
        spots, stars = self.spots, self.on_plane(self.query_values)
        if self.is_curve:
            stars[:, 1] = np.mean(self.target_range)
        places = np.vstack([spots, stars])
        shown = places if far_too else places[~are_far(places, spots)]
        return self.but(view=view_of(shown, self.equal_axes))
