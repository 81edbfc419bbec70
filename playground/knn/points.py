"""A table's rows as points: the arrays that the classifier and the plane work on."""

from collections.abc import Sequence
from typing import Annotated, Any, Self

import numpy as np
import pandas as pd
from pydantic import Field, PlainValidator, SkipValidation, model_validator

from mlcore import InputError, Table
from mlcore.data import Column, Schema
from mlcore.kinds import MISSING
from mlcore.limits import LARGEST
from playground.tables.record import TableRecord
from playground.work.record import Record

FIRST_CLASSES = ("A", "B")
MOST_CLASSES = 100
UNSEEN = -1  # the code of a category that no point has


def within_range(values: Any) -> Any:
    if (np.abs(values) > LARGEST).any():
        raise InputError(f"A coordinate is too large. Use numbers within ±{LARGEST:g}.")
    return values


def _array(cells: Any, dtype: type) -> np.ndarray:
    try:
        array: np.ndarray = np.asarray(cells, dtype=dtype)
    except TypeError, ValueError, OverflowError:
        raise InputError("The points must be rows of numbers, all of one length.") from None
    array.flags.writeable = False
    return array


Floats = Annotated[np.ndarray, PlainValidator(lambda cells: _array(cells, float))]
Integers = Annotated[np.ndarray, PlainValidator(lambda cells: _array(cells, np.int32))]


class Points(Record):
    """One row of `values` for each point. A missing value is NaN, and a category is its code.

    An id stays with its point, because an event may name one after another was erased.
    """

    features: tuple[str, ...] = Field(min_length=1)
    values: Floats
    labels: Integers  # places in `classes`
    ids: Integers
    rows: Integers  # in the table, from 0
    targets: Floats | None = None  # if the target is a number
    names: np.ndarray | None = None
    codes: SkipValidation[dict[str, tuple[str, ...]]] = Field(default_factory=dict)

    # The rows that have no class, and their places in the table.
    unlabelled: Floats = Field(default_factory=lambda: np.empty((0, 0)))
    unlabelled_rows: Integers = Field(default_factory=lambda: np.empty(0, int))

    # What these points stand for. Without `data` they are hand-made, and stand for themselves.
    data: TableRecord | None = None
    classes: tuple[str, ...] = ()
    table: SkipValidation[Table | None] = None  # as last read, which a click does not do again

    # Results are remembered against the very object, which costs nothing to compare.
    __eq__ = object.__eq__
    __hash__ = object.__hash__

    @classmethod
    def of(
        cls, values: Any, labels: Any, features: Sequence[str] = ("x", "y"), **more: Any
    ) -> Self:
        rows = np.arange(len(labels))
        given = {"features": features, "values": values, "labels": labels}
        return cls.checked(given | {"ids": rows, "rows": rows} | more)

    @classmethod
    def read(
        cls, data: TableRecord, table: Table, classes: Sequence[str], erased: Sequence[int] = ()
    ) -> Self:
        """`classes` come first, with or without points, and `erased` ids are not given again."""
        if not data.schema.attributes:
            raise InputError("Keep at least one feature: a distance needs something to compare.")
        codes = {
            name: tuple(value for value in column.cat.categories if value != MISSING)
            for name, column in table.X.select_dtypes("category").items()
        }
        if table.predicts_numbers:
            classes, labels = [table.target], np.zeros(len(table.y), int)
        else:
            if (found := table.y.nunique()) > MOST_CLASSES:
                raise InputError(
                    f"The class column, {table.target}, has {found:,} different values, and the "
                    f"plane takes {MOST_CLASSES}. Choose a column of categories as the class."
                )
            classes = list(dict.fromkeys([*classes, *table.y.unique()])) or FIRST_CLASSES
            labels = table.y.cat.set_categories(classes).cat.codes
        rows = table.row_numbers - 1
        ids = np.setdiff1d(np.arange(len(data) + len(erased)), erased, assume_unique=True)
        return cls.of(
            _coded(table.X, codes),
            labels,
            list(table.X),
            ids=ids[rows],
            rows=rows,
            targets=table.y_numbers if table.predicts_numbers else None,
            names=None if table.row_names is None else table.row_names.to_numpy(object),
            codes=codes,
            unlabelled=_coded(table.unlabelled, codes),
            unlabelled_rows=table.unlabelled_row_numbers - 1,
            data=data,
            classes=classes,
            table=table,
        )

    def written(self, classes: Sequence[str]) -> Self:
        """Hand-made points, with the table that they stand for."""
        if len(self) and not 0 <= self.labels.min() <= self.labels.max() < len(classes):
            raise InputError("A point has a class that is not in the list of classes.")
        target = "class" if self.targets is None else classes[0]
        while target in self.features:
            target += " (target)"
        columns = [
            Column(n, kind="category" if n in self.codes else "number") for n in self.features
        ]
        last = Column(target, "target", "category" if self.targets is None else "number")
        schema = Schema((*columns, last), merge_spellings=False)
        cells = self.frame()
        cells[target] = np.array(classes)[self.labels] if self.targets is None else self.targets
        texts = cells.astype("str").fillna("")
        for name in cells.select_dtypes(float):
            texts[name] = texts[name].str.removesuffix(".0")
        return self.but(
            data=TableRecord.of(texts, schema),
            classes=classes,
            rows=np.arange(len(self)),
            unlabelled=np.empty((0, len(self.features))),
            unlabelled_rows=[],
            table=None,
        )

    def but(self, **changes: Any) -> Self:
        """Changed points no longer stand for their table, unless it is changed with them."""
        return super().but(**{"data": None} | changes)

    @model_validator(mode="after")
    def _check(self) -> Self:
        if self.values.size == 0:
            vars(self)["values"] = self.values.reshape(0, len(self.features))
        rows = (self.labels.size,)
        if self.values.shape != (*rows, len(self.features)) or not (
            self.labels.shape == self.ids.shape == rows
        ):
            raise InputError("Each point needs a label, an id and a number for every feature.")
        if len(set(self.features)) < len(self.features):
            raise InputError("Features need different names.")
        within_range(self.values)
        return self

    def __len__(self) -> int:
        return len(self.labels)

    @property
    def weight(self) -> int:
        return self.values.nbytes + sum(column.nbytes for column in self.per_point.values())

    @property
    def per_point(self) -> dict[str, np.ndarray]:
        """The arrays that hold one entry for each point."""
        names = ("labels", "ids", "rows", "targets", "names")
        return {name: column for name in names if (column := getattr(self, name)) is not None}

    @property
    def categories(self) -> list[tuple[str, ...] | None]:
        """For each feature, the values that its codes stand for, or None if it is numeric."""
        return [self.codes.get(name) for name in self.features]

    @property
    def numeric(self) -> list[int]:
        return [place for place, name in enumerate(self.features) if name not in self.codes]

    @property
    def titles(self) -> list[str]:
        """The features' names, with their units."""
        return [self.data.schema[name].label if self.data else name for name in self.features]

    def name(self, point: int) -> str:
        own = "" if self.names is None else self.names[point]
        return f"Point {self.rows[point] + 1}" if own in ("", MISSING) else own

    def short_name(self, point: int) -> str:
        """Its name, or only its number."""
        own = "" if self.names is None else self.names[point]
        return str(self.rows[point] + 1) if own in ("", MISSING) else own

    def frame(self, values: np.ndarray | None = None) -> pd.DataFrame:
        """The points, or other rows coded like them, with categories in place of their codes."""
        frame = pd.DataFrame(self.values if values is None else values, columns=list(self.features))
        for name in self.codes.keys() & set(self.features):
            codes = frame[name].fillna(UNSEEN).to_numpy(int)
            frame[name] = pd.Categorical.from_codes(codes, pd.Index(self.codes[name], dtype="str"))
        return frame

    def encode(self, at: Sequence[float | str]) -> np.ndarray:
        def code(value: float | str, known: tuple[str, ...] | None) -> float | str:
            if known is None:
                return value
            return known.index(value) if value in known else np.nan if value == MISSING else UNSEEN

        return np.array(list(map(code, at, self.categories, strict=True)), float)

    def decode(self, values: np.ndarray) -> list[float | str]:
        return [
            value if known is None else known[int(value)] if 0 <= value < len(known) else MISSING
            for value, known in zip(values.tolist(), self.categories, strict=True)
        ]

    @property
    def typical(self) -> np.ndarray:
        """Each feature's median, or its commonest category."""

        def middle(column: np.ndarray, known: tuple[str, ...] | None) -> Any:
            column = column[~np.isnan(column)]
            if not len(column):
                return 0 if known is None else np.nan
            return np.median(column) if known is None else np.bincount(column.astype(int)).argmax()

        return np.array(list(map(middle, self.values.T, self.categories, strict=True)), float)


def _coded(rows: pd.DataFrame, codes: dict[str, tuple[str, ...]]) -> np.ndarray:
    values = np.empty(rows.shape)
    for place, (name, column) in enumerate(rows.items()):
        if name in codes:
            found = column.cat.set_categories(codes[name]).cat.codes
            column = found.where(column != MISSING)
        values[:, place] = column
    return values
