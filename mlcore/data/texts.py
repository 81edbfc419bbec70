"""A column of text, kept as its distinct values so that each is cleaned only once."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from mlcore.kinds import MISSING

# White space of every width, with the invisible marks that come along from web pages.
PADDING = "".join(filter(str.isspace, map(chr, range(0x3001)))) + "\u200b\u200e\u200f\u2060\ufeff"
_TRIAL = 1000


def flags(booleans: pa.Array) -> np.ndarray:
    return booleans.to_numpy(zero_copy_only=False)


def matching(texts: pa.Array, pattern: str) -> np.ndarray:
    return flags(pc.match_substring_regex(texts, pattern))


def as_bytes(texts: pa.Array) -> tuple[np.ndarray, np.ndarray]:
    """All the texts end to end, and where each starts. Nothing is copied."""
    _, bounds, content = texts.buffers()
    bounds = np.frombuffer(bounds, np.int32)[texts.offset :][: len(texts) + 1]
    return np.frombuffer(content or b"", np.uint8)[bounds[0] : bounds[-1]], bounds[:-1] - bounds[0]


def trimmed(texts: pa.Array) -> pa.Array:
    return pc.utf8_trim(texts, PADDING)


def cleaned(texts: pa.Array) -> pa.Array:
    """Trimmed, and with each accent joined to its letter, which macOS stores apart."""
    content, _ = as_bytes(texts)  # one look at all the bytes often shows there is nothing to do
    if content.max(initial=0) > ord("~"):
        return pc.utf8_normalize(trimmed(texts), "NFC")
    return trimmed(texts) if content.min(initial=255) <= ord(" ") else texts


def narrowed(texts: pa.Array) -> pa.Array:
    """With ordinary letters and digits for the full-width ones of East Asian keyboards."""
    wide = matching(texts, "[！-～]")
    return pc.if_else(wide, pc.utf8_normalize(texts, "NFKC"), texts) if wide.any() else texts


def blank(texts: pa.Array) -> np.ndarray:
    return pc.binary_length(trimmed(texts)).to_numpy() == 0


@dataclass(frozen=True, eq=False)
class Texts:
    values: pa.Array  # in order of first appearance
    codes: np.ndarray  # for each row, its place in `values`
    pooled: bool = True  # if not, each row has a value of its own, and equal ones repeat

    @staticmethod
    def of(texts: pa.Array) -> Texts:
        encoded = pc.dictionary_encode(texts)
        smallest = np.min_scalar_type(-len(encoded.dictionary) - 2)
        return Texts(encoded.dictionary, encoded.indices.to_numpy().astype(smallest))

    @staticmethod
    def as_found(texts: pa.ChunkedArray) -> Texts:
        """Pooled, unless that would be slow and save little, as in a long run of measurements."""
        whole = texts.chunk(0) if texts.num_chunks == 1 else texts.combine_chunks()
        if len(whole) > _TRIAL and len(pc.unique(whole[:_TRIAL])) > 0.9 * _TRIAL:
            return Texts._row_by_row(whole)
        return Texts.of(whole)

    @staticmethod
    def _row_by_row(texts: pa.Array) -> Texts:
        return Texts(texts, np.arange(len(texts), dtype=np.int32), pooled=False)

    def __len__(self) -> int:
        return len(self.codes)

    def distinct(self) -> Texts:
        """The same column with each value only once."""
        return self if self.pooled else Texts.of(self.values)

    def by_row(self, for_values: np.ndarray) -> np.ndarray:
        return for_values.take(self.codes) if self.pooled else for_values

    def take(self, rows: np.ndarray) -> Texts:
        if len(rows) == len(self) and (rows[1:] > rows[:-1]).all():
            return self
        if not self.pooled:
            return Texts._row_by_row(self.values.take(rows))
        codes, used = pd.factorize(self.codes[rows])
        return Texts(self.values.take(used), codes.astype(self.codes.dtype))

    def respelt(self, values: pa.Array) -> Texts:
        """The column with each distinct value replaced; those that become equal are merged."""
        if values is self.values or values.equals(self.values):
            return self
        if not self.pooled:
            return Texts._row_by_row(values)
        merged = Texts.of(values)
        return Texts(merged.values, merged.codes[self.codes])

    def with_missing(self, which: np.ndarray) -> Texts:
        return self.respelt(pc.if_else(which, MISSING, self.values)) if which.any() else self

    @cached_property
    def tidied(self) -> Texts:
        """Without outer spaces, and with blanks as missing."""
        column = self.respelt(cleaned(self.values))
        return column.with_missing(pc.binary_length(column.values).to_numpy() == 0)

    def known(self) -> np.ndarray:
        """For each distinct value, whether it is not missing."""
        return flags(pc.not_equal(self.values, pa.scalar(MISSING, pa.string())))

    def all_differ(self) -> bool:
        return len(self.values) == len(self) == len(self.distinct().values)

    def has_longer_than(self, characters: int) -> bool:
        """The quick count of bytes mostly says no."""
        measures = pc.binary_length, pc.utf8_length
        return all((pc.max(of(self.values)).as_py() or 0) > characters for of in measures)

    def cell(self, row: int) -> str:
        return self.values[int(self.codes[row])].as_py()

    def counts(self) -> np.ndarray:
        return np.bincount(self.codes, minlength=len(self.values))

    def texts(self) -> pd.api.extensions.ExtensionArray:
        return pd.array(self.values.take(self.codes), dtype="str")

    def categorical(self) -> pd.Categorical:
        column = self.distinct()
        categories = pd.Index(pd.array(column.values, dtype="str"))
        return pd.Categorical.from_codes(column.codes, categories, validate=False)


def text_frame(columns: Mapping[str, Texts]) -> pd.DataFrame:
    return pd.DataFrame({name: column.texts() for name, column in columns.items()}, copy=False)


def text_columns(cells: pd.DataFrame) -> list[Texts]:
    arrays = (
        pa.array(column.astype("str").fillna("")).cast(pa.string()) for _, column in cells.items()
    )
    return [Texts.as_found(pa.chunked_array(array)) for array in arrays]
