"""A column's cells as numbers, and as categories."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from mlcore.data.numerals import BRACKETED, gap_words, has_padding_zero, read_numbers
from mlcore.data.texts import Texts, as_bytes, matching, narrowed
from mlcore.limits import Limits


@dataclass(frozen=True, eq=False)
class Values:
    """The arrays have an entry for each of the distinct `texts.values`."""

    typed: Texts
    decimal: str
    prefix: str = ""
    suffix: str = ""

    @property
    def texts(self) -> Texts:
        return self.typed.tidied

    @cached_property
    def numbers(self) -> np.ndarray:
        return read_numbers(self.texts.values, self.decimal, self.prefix, self.suffix)

    @cached_property
    def is_number(self) -> np.ndarray:
        return ~np.isnan(self.numbers)

    @property
    def is_count(self) -> np.ndarray:
        return (self.numbers >= 0) & (self.numbers == np.round(self.numbers))

    def counts(self, limits: Limits) -> np.ndarray:
        """How often each row occurs. Anything but a count stands for once."""
        counts = self.texts.by_row(np.where(self.is_count, self.numbers, 1))
        return np.minimum(counts, limits.rows + 1).astype(np.int64)

    @cached_property
    def is_gap(self) -> np.ndarray:
        """Words such as NA, which among numbers mean that one is missing."""
        gaps = ~self.is_number
        if gaps.any():
            gaps[gaps] = gap_words(self.texts.values.filter(gaps))
        return gaps

    @cached_property
    def is_stray(self) -> np.ndarray:
        """Neither a number nor missing."""
        words = ~self.is_number & ~self.is_gap
        return words & self.texts.known() if words.any() else words

    @cached_property
    def are_numbers(self) -> bool:
        """Whether all read as numbers, and nothing says that they are names."""
        enough = self.is_number.any() and (self.is_number.sum() > 1 or not self.is_gap.any())
        return bool(enough and not self.is_stray.any() and not self.are_names)

    @cached_property
    def are_names(self) -> bool:
        """01 and 02 are. So are (1) and (2), unless they stand among amounts with no minus."""
        texts = (
            self.texts.values if self.is_number.all() else self.texts.values.filter(self.is_number)
        )
        if has_padding_zero(texts):
            return True
        if ord("(") not in as_bytes(texts)[0]:
            return False
        amounts = self.prefix or matching(texts.filter(~matching(texts, BRACKETED)), "[.,]").any()
        return bool(not amounts or matching(texts, "^[-−–]").any())

    def rows_with(self, which: np.ndarray) -> int:
        return int(self.texts.by_row(which).sum())

    def floats(self, rows: np.ndarray | slice = slice(None)) -> np.ndarray:
        return self.texts.by_row(self.numbers)[rows]

    def categories(self) -> Texts:
        return self.texts.with_missing(self.is_gap) if self.are_numbers else self.texts

    def known_rows(self) -> np.ndarray:
        """The rows in which the column, as categories, is not missing."""
        categories = self.categories()
        return np.flatnonzero(categories.by_row(categories.known()))

    def merged(self, rows: np.ndarray) -> tuple[Texts, tuple[str, str] | None]:
        """Those rows' categories in their commonest spellings, and an example of a change."""
        texts = self.categories().take(rows).distinct()
        groups = pd.factorize(self._keys(texts.values), use_na_sentinel=False)[0]
        if groups.max(initial=-1) + 1 == len(groups) or len(set(groups[texts.known()])) == 1:
            return texts, None
        by_count = np.lexsort([pc.binary_length(texts.values).to_numpy(), -texts.counts()])
        commonest = by_count[np.unique(groups[by_count], return_index=True)[1]][groups]
        spelt, changed = (
            texts.values.take(commonest),
            (commonest != np.arange(len(groups))).argmax(),
        )
        return texts.respelt(spelt), (texts.values[changed].as_py(), spelt[changed].as_py())

    def spelt_like(
        self, other: Values, rows: np.ndarray, trained: pd.Index, merge: bool
    ) -> pd.Categorical:
        """Rows of `other` in the spellings `trained`, which are this column's. New ones follow."""
        known = pa.array(trained.tolist(), pa.string())
        texts = other.texts.with_missing(other.is_gap) if self.are_numbers else other.texts
        texts = texts.take(rows).distinct()
        spelt, keys = texts.values, self._keys(known)
        if merge and keys.is_unique:  # case may tell values apart: AA, Aa, aa
            theirs = self._keys(spelt)
            alike = keys.get_indexer(theirs)
            spelt = pc.coalesce(
                known.take(pa.array(alike, mask=(alike < 0) | theirs.isna())), spelt
            )
        both = Texts.of(pa.concat_arrays([known, spelt]))
        return Texts(both.values, both.codes[len(known) :][texts.codes]).categorical()

    def _keys(self, texts: pa.Array) -> pd.Index:
        """Equal for 1 and 1.0, or for spellings that differ in case, dashes or a last full stop."""
        if self.are_numbers:
            return pd.Index(read_numbers(texts, self.decimal, self.prefix, self.suffix))
        texts = narrowed(texts)
        for pattern, plain in ("\u00a0", " "), ("[−–—‐‑]", "-"), (r"([^.])[.。]$", r"\1"):
            texts = pc.replace_substring_regex(texts, pattern, plain)
        lower = pc.utf8_lower(pc.utf8_upper(texts))  # by way of capitals, so that ς is σ
        return pd.Index(pd.array(lower, dtype="str"))


Columns = Mapping[str, Values]
