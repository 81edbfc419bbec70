"""A table: its cells and its schema, and the X and y that follow from them with no guess."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from mlcore.data import table_notes
from mlcore.data.notes import Note, ReadError, quoted
from mlcore.data.numerals import read_numbers
from mlcore.data.options import Log, ReadOptions
from mlcore.data.schema import Column, Schema
from mlcore.data.texts import Texts, text_columns, text_frame
from mlcore.data.values import Columns, Values
from mlcore.errors import InputError
from mlcore.limits import LONGEST_LABEL, TEXT_PER_MB, USUAL_LIMITS, Limits, check_size
from mlcore.progress import track


class Table:
    def __init__(
        self, values: Columns, schema: Schema, limits: Limits, log: Log | None = None
    ) -> None:
        """`log` is that of reading the file, if the cells came straight from one."""
        log = log or Log(ReadOptions())
        self.schema, self.values, self.target = schema, values, schema.target.name
        self.sheets, self.guesses, self._read_as = log.sheets, log.notes, log.options
        self._limits = limits
        self.numeric = tuple(c.name for c in schema.attributes if c.kind == "number")
        self.predicts_numbers = schema.target.kind == "number"
        self.strays = self._find_strays()
        rows, waiting = self._split_by_class()
        self._rows = rows = self._repeated(rows, limits)
        self._has_every_row = np.array_equal(rows, np.arange(len(values[self.target].typed)))
        self.row_numbers, self.unlabelled_row_numbers = rows + 1, waiting + 1
        self.respelt: dict[str, tuple[str, str]] = {}  # for a column, one spelling and what it is
        attributes = {
            column.name: self._numbers(column) if column.kind == "number" else self._classes(column)
            for column in track(schema.attributes)
        }
        self.X = pd.DataFrame(attributes, pd.RangeIndex(len(rows)), copy=False)
        if units := {c.name: (c.prefix, c.suffix) for c in schema.attributes if c.unit}:
            self.X.attrs["units"] = units  # a tree writes its thresholds with them
        self.y = pd.Series(self._classes(schema.target), name=self.target)
        self.unlabelled = self.shaped_like(self.X, values, waiting)

    @staticmethod
    def of(cells: pd.DataFrame, schema: Schema, limits: Limits = USUAL_LIMITS) -> Table:
        """The table that these cells are under this schema. It may have no rows yet."""
        check_size(len(cells), cells.shape[1], limits)
        if cells.shape[1] != len(schema.columns):
            raise InputError("The table's cells do not match its columns.")
        values = {
            column.name: Values(typed, schema.decimal, column.prefix, column.suffix)
            for column, typed in zip(schema.columns, text_columns(cells), strict=True)
        }
        return Table(values, schema, limits)

    def check(self) -> None:
        """Refuse a table that nothing can be learnt from."""
        if not self.schema.attributes:
            problem = "No column is left besides the class. Use at least one attribute."
            raise ReadError(problem, "columns")
        if len(self.y):
            return
        if len(self._split_by_class()[0]):
            name = self.schema.having("count")[0]
            problem = f"Every {name} is 0, which leaves no rows. Give some rows a count."
            raise ReadError(problem, "repeat_counts", False)
        what = "number" if self.predicts_numbers else "class"
        problem = f"No row has a {what} in {self.target}. Fill it in, or choose another column."
        raise ReadError(problem, "target", choices=self.names)

    @cached_property
    def notes(self) -> list[Note]:
        return [*self.guesses, *table_notes.on(self)]

    @property
    def names(self) -> tuple[str, ...]:
        return self.schema.names

    @property
    def cells(self) -> pd.DataFrame:
        """Everything under the header, as typed. It is made anew each time, and not kept."""
        return text_frame({name: values.typed for name, values in self.values.items()})

    @property
    def frame(self) -> pd.DataFrame:
        """The rows of X in every column but the counts, as cleaned text. It is made anew."""
        texts = {
            name: self.values[name].categories().take(self._rows)
            for name in self.names
            if name not in self.schema.having("count")
        }
        categories = self.X.drop(columns=list(self.numeric)).join(self.y)
        frame = text_frame(texts)
        frame[list(categories)] = categories.astype("str")
        return frame

    @cached_property
    def y_numbers(self) -> pd.Series | None:
        """The target as floats, if it is all numbers."""
        if not (self.predicts_numbers or self.values[self.target].are_numbers):
            return None
        return pd.Series(self._numbers(self.schema.target), name=self.target)

    @cached_property
    def row_names(self) -> pd.Series | None:
        return self._names_of(self._rows)

    @cached_property
    def unlabelled_row_names(self) -> pd.Series | None:
        return self._names_of(self.unlabelled_row_numbers - 1)

    @cached_property
    def number_names(self) -> tuple[str, ...]:
        """The attributes that read as numbers, codes included."""
        return tuple(n for n in self.X if n in self.numeric or self.values[n].are_numbers)

    @cached_property
    def could_be_numeric(self) -> tuple[str, ...]:
        """The attributes that are numeric, or have more numbers than words."""
        values = self.values
        return tuple(
            name
            for name in self.X
            if name in self.numeric or values[name].is_number.sum() > values[name].is_stray.sum()
        )

    @cached_property
    def numbers(self) -> pd.DataFrame:
        return self.numbers_of(self.X)

    def numbers_of(self, rows: pd.DataFrame) -> pd.DataFrame:
        """The columns `number_names` as floats, of any rows shaped like X."""
        numbers = {name: rows[name] for name in self.number_names}
        for name in numbers.keys() - self.numeric:
            column, codes = self.schema[name], rows[name].cat
            texts = pa.array(codes.categories.tolist(), pa.string())
            floats = read_numbers(texts, self.schema.decimal, column.prefix, column.suffix)
            numbers[name] = floats[codes.codes]
        return pd.DataFrame(numbers, index=rows.index, dtype=float, copy=False)

    @property
    def options(self) -> ReadOptions:
        """The options that read the file as this table, with every guess filled in."""
        return replace(
            self._read_as,
            target=self.target,
            columns=tuple(self.X),
            numeric=(*self.numeric, self.target) if self.predicts_numbers else self.numeric,
            decimal=self.schema.decimal,
            merge_spellings=self.schema.merge_spellings,
        )

    @property
    def options_for_cells(self) -> ReadOptions:
        """The options that read write_csv(cells) as this table. Guessed kinds are left open."""
        written = replace(self.options, encoding="utf-8", separator=",", sheet=None, header=True)
        return replace(
            written, skip_rows=0, shape="rows", width=None, numeric=self._read_as.numeric
        )

    def shaped_like(self, model: pd.DataFrame, values: Columns, rows: np.ndarray) -> pd.DataFrame:
        """Some rows of `values`, with the kinds and spellings of this table's columns `model`."""
        if not len(rows):
            return model.iloc[:0]
        merge = self.schema.merge_spellings
        shaped = {
            name: values[name].floats(rows)
            if name in self.numeric
            else self.values[name].spelt_like(values[name], rows, ours.cat.categories, merge)
            for name, ours in model.items()
        }
        return pd.DataFrame(shaped, pd.RangeIndex(len(rows)), copy=False)

    def check_length(self, column: Column, texts: Texts, rows: int) -> None:
        """A value is copied to many rows, so only an attribute of few rows may have a long one."""
        most = LONGEST_LABEL
        if column.role == "attribute":
            most = max(most, self._limits.megabytes * 2**20 // max(rows, 1))
        if texts.has_longer_than(most):
            raise ReadError(
                f"{quoted(column.name)} has a value over the limit of {most:,} characters. "
                "Shorten it, or leave the column out."
            )

    def __repr__(self) -> str:
        return f"<Table of {len(self.X)} rows: {list(self.X)} -> {self.target!r}>"

    def _find_strays(self) -> dict[str, np.ndarray]:
        strays = {}
        for column in self.schema.columns:
            values = self.values[column.name]
            if column.role == "count":
                wrong = values.texts.known() & ~values.is_count
            elif column.role in ("attribute", "target") and column.kind == "number":
                wrong = values.is_stray
            else:
                continue
            if wrong.any():
                strays[column.name] = np.flatnonzero(values.texts.by_row(wrong)) + 1
        return strays

    def _split_by_class(self) -> tuple[np.ndarray, np.ndarray]:
        """The rows that have a class, and those that have none but are not blank."""
        target = self.values[self.target]
        rows = target.known_rows()
        if self.predicts_numbers:
            rows = np.flatnonzero(~np.isnan(target.floats()))
        waiting = np.delete(np.arange(len(target.typed)), rows)
        if len(waiting):
            begun = (v.texts.by_row(v.texts.known())[waiting] for v in self.values.values())
            waiting = waiting[np.any(list(begun), axis=0)]
        return rows, waiting

    def _repeated(self, rows: np.ndarray, limits: Limits) -> np.ndarray:
        for name in self.schema.having("count"):
            values = self.values[name]
            times = values.counts(limits)[rows]
            others = [other.texts for other in self.values.values() if other is not values]
            try:
                check_size(int(times.sum()), len(others), limits)
                _check_text(others, rows, times, limits)
            except InputError as error:
                problem = f"{name} says how often each row occurs. {error}"
                raise ReadError(problem, "repeat_counts", False) from error
            return np.repeat(rows, times)
        return rows

    def _numbers(self, column: Column) -> np.ndarray:
        values = self.values[column.name]
        return values.floats() if self._has_every_row else values.floats(self._rows)

    def _classes(self, column: Column) -> pd.Categorical:
        values = self.values[column.name]
        self.check_length(column, values.texts, len(self._rows))
        if not self.schema.merge_spellings:
            return values.categories().take(self._rows).categorical()
        texts, example = values.merged(self._rows)
        if example and column.kind == "category":
            self.respelt[column.name] = example
        return texts.categorical()

    def _names_of(self, rows: np.ndarray) -> pd.Series | None:
        for name in self.schema.having("names"):
            return pd.Series(self.values[name].texts.take(rows).texts(), name=name)
        return None


def _check_text(
    columns: Sequence[Texts], rows: np.ndarray, times: np.ndarray, limits: Limits
) -> None:
    """A few long cells with large counts make more text than any file that is let in."""
    lengths = sum(c.by_row(pc.binary_length(c.values).to_numpy())[rows] @ times for c in columns)
    most = TEXT_PER_MB * limits.megabytes
    if lengths > most * 2**20:
        raise InputError(f"That makes over the limit of {most} MB of text. Shorten the long cells.")
