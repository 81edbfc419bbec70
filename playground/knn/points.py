"""Labelled points, as arrays."""

from typing import Annotated, Any, Self

import numpy as np
from pydantic import Field, PlainSerializer, PlainValidator, model_validator

from mlcore import InputError
from playground.work.record import Record

LARGEST = 1e100


def within_range(values: Any) -> Any:
    if (np.abs(values) > LARGEST).any():
        raise InputError(f"A coordinate is too large. Use numbers within ±{LARGEST:g}.")
    return values


def _array(cells: Any, dtype: type) -> np.ndarray:
    try:
        array: np.ndarray = np.asarray(cells, dtype=dtype)
    except (TypeError, ValueError, OverflowError):
        raise InputError("The points must be rows of numbers, all of one length.") from None
    array.flags.writeable = False
    return array


def _with_nulls(array: np.ndarray) -> list[Any]:
    return np.where(np.isnan(array), np.array(None), array).tolist()


_AS_LISTS = PlainSerializer(_with_nulls, when_used="json")
Floats = Annotated[np.ndarray, PlainValidator(lambda cells: _array(cells, float)), _AS_LISTS]
Integers = Annotated[np.ndarray, PlainValidator(lambda cells: _array(cells, np.int32)), _AS_LISTS]


class Points(Record):
    """One row of `values` for each point; a missing number is NaN.

    An id stays with its point, because an event may name one after another was erased.
    """

    features: tuple[str, ...] = Field(min_length=1)
    values: Floats
    labels: Integers
    ids: Integers

    # Results are remembered against the very object, which costs nothing to compare.
    __eq__ = object.__eq__
    __hash__ = object.__hash__

    @classmethod
    def of(cls, values: Any, labels: Any, features: tuple[str, ...] = ("x", "y")) -> Self:
        ids = np.arange(len(labels))
        return cls.checked({"features": features, "values": values, "labels": labels, "ids": ids})

    @model_validator(mode="after")
    def _check(self) -> Self:
        if self.values.size == 0:
            vars(self)["values"] = self.values.reshape(0, len(self.features))
        rows = (self.labels.size,)
        if self.values.shape != (*rows, len(self.features)) or not (
            self.labels.shape == self.ids.shape == rows
        ):
            raise InputError("Each point needs a label, an id and a number for every feature.")
        if len(set(self.features)) < len(self.features) or (np.diff(self.ids) <= 0).any():
            raise InputError("Features need different names, and the points' ids must rise.")
        within_range(self.values)
        return self

    def __len__(self) -> int:
        return len(self.labels)

    @property
    def weight(self) -> int:
        return self.values.nbytes + self.labels.nbytes + self.ids.nbytes

    def only(self, rows: np.ndarray) -> Self:
        return self.but(values=self.values[rows], labels=self.labels[rows], ids=self.ids[rows])

    def plus(self, values: np.ndarray, label: int) -> Self:
        new_ids = self.ids.max(initial=-1) + 1 + np.arange(len(values))
        return self.but(
            values=np.vstack([self.values, values]),
            labels=np.append(self.labels, [label] * len(values)),
            ids=np.append(self.ids, new_ids),
        )
