"""A column of text, kept as its distinct values so that each is cleaned only once."""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from mlcore.kinds import MISSING

# White space of every width, with the invisible marks that come along from web pages.
PADDING = "".join(filter(str.isspace, map(chr, range(0x3001)))) + "\u200b\u200e\u200f\u2060\ufeff"


def flags(booleans: pa.Array) -> np.ndarray:
    return booleans.to_numpy(zero_copy_only=False)


def matching(texts: pa.Array, pattern: str) -> np.ndarray:
    return flags(pc.match_substring_regex(texts, pattern))


def trimmed(texts: pa.Array) -> pa.Array:
    return pc.utf8_trim(texts, PADDING)


def blank(texts: pa.Array) -> np.ndarray:
    return pc.binary_length(trimmed(texts)).to_numpy() == 0


@dataclass(frozen=True, eq=False)
class Column:
    values: pa.Array  # distinct, in order of first appearance
    codes: np.ndarray  # for each row, its place in `values`

    @staticmethod
    def of(texts: pa.Array | pa.ChunkedArray) -> "Column":
        encoded = pc.dictionary_encode(texts)
        if isinstance(encoded, pa.ChunkedArray):
            encoded = encoded.combine_chunks()
        smallest = np.min_scalar_type(len(encoded.dictionary))
        return Column(encoded.dictionary, encoded.indices.to_numpy().astype(smallest))

    def __len__(self) -> int:
        return len(self.codes)

    def take(self, rows: np.ndarray) -> "Column":
        if np.array_equal(rows, np.arange(len(self))):
            return self
        codes, used = pd.factorize(self.codes[rows])
        return Column(self.values.take(used), codes.astype(self.codes.dtype))

    def respelt(self, values: pa.Array) -> "Column":
        """The column with each distinct value replaced; those that become equal are merged."""
        if values.equals(self.values):
            return self
        merged = Column.of(values)
        return Column(merged.values, merged.codes[self.codes])

    def with_missing(self, which: np.ndarray) -> "Column":
        return self.respelt(pc.if_else(which, MISSING, self.values)) if which.any() else self

    def tidied(self) -> "Column":
        """Without outer spaces, and with blanks as missing."""
        column = self.respelt(trimmed(self.values))
        return column.with_missing(pc.binary_length(column.values).to_numpy() == 0)

    def known(self) -> np.ndarray:
        """For each distinct value, whether it is not missing."""
        return flags(pc.not_equal(self.values, pa.scalar(MISSING, pa.string())))

    def counts(self) -> np.ndarray:
        return np.bincount(self.codes, minlength=len(self.values))

    def first(self, which: np.ndarray) -> tuple[int, str]:
        """The first row that holds one of the marked values, and that value."""
        row = int(which[self.codes].argmax())
        return row, self.values[int(self.codes[row])].as_py()

    def texts(self) -> pd.api.extensions.ExtensionArray:
        return pd.array(self.values.take(self.codes), dtype="str")

    def categorical(self) -> pd.Categorical:
        categories = pd.Index(pd.array(self.values, dtype="str"))
        return pd.Categorical.from_codes(self.codes, categories, validate=False)


def text_frame(columns: Mapping[str, Column]) -> pd.DataFrame:
    return pd.DataFrame({name: column.texts() for name, column in columns.items()}, copy=False)
