"""What a column's cells stand for: numbers, missing values, and spellings of the same thing."""

from dataclasses import dataclass

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from mlcore.data.reading.column import Column, narrowed
from mlcore.data.reading.numerals import Numerals, gap_words, has_padding_zero, read_numerals
from mlcore.kinds import MOST_CODES


@dataclass(frozen=True, eq=False)
class Values:
    column: Column
    numerals: Numerals
    gaps: list[str]  # words such as NA that were taken as missing
    all_numbers: bool  # every value that is not missing can be read as a number
    reads_as_numbers: bool  # and nothing, such as a padding zero, says that they are names

    def numbers(self) -> np.ndarray:
        return self.column.by_row(self.numerals.numbers)

    def strays(self) -> np.ndarray:
        """For each distinct value, whether it is neither a number nor missing."""
        return np.isnan(self.numerals.numbers) & self.column.known()


def read_values(column: Column, decimal: str, expect_numbers: bool = False) -> Values:
    numerals = read_numerals(column.values, decimal)
    is_number = ~np.isnan(numerals.numbers)
    if not is_number.any() and not expect_numbers:
        return Values(column, numerals, [], False, False)
    strays, gaps = ~is_number if is_number.all() else ~is_number & column.known(), []
    if strays.any() and (expect_numbers or is_number.sum() > 1):
        words = pc.unique(column.values.filter(strays))
        if gap_words(words).all():
            gaps, column = words.to_pylist(), column.with_missing(strays)
            numerals = read_numerals(column.values, decimal)
    all_numbers = bool(gaps) or not strays.any()
    few_prices = numerals.unit is not None and is_number.sum() <= MOST_CODES
    plain = all_numbers and not few_prices and not has_padding_zero(column.values)
    return Values(column, numerals, gaps, all_numbers, plain)


def spelling_keys(values: pa.Array) -> pa.Array:
    """Equal for spellings that differ only in letter case, or in ways that cannot be seen."""
    spaced = pc.replace_substring(narrowed(values), "\u00a0", " ")
    return pc.utf8_lower(pc.utf8_upper(spaced))  # by way of capitals, so that ς is σ


def merge_spellings(values: Values, decimal: str) -> tuple[Column, list[tuple[str, str]]]:
    """Give each value its commonest spelling. Also returns (was, is) for those that changed."""
    column = values.column.distinct()
    if values.reads_as_numbers:  # 1 and 1.0
        numbers = read_numerals(column.values, decimal).numbers
        groups = pd.factorize(numbers, use_na_sentinel=False)[0]
    else:
        groups = Column.of(spelling_keys(column.values)).codes
    if groups.max() + 1 == len(groups) or len(np.unique(groups[column.known()])) == 1:
        return column, []
    by_count = np.argsort(-column.counts(), kind="stable")
    commonest = by_count[np.unique(groups[by_count], return_index=True)[1]][groups]
    changed = np.flatnonzero(commonest != np.arange(len(groups)))
    merged = column.values.take(commonest)
    was, now = column.values.take(changed).to_pylist(), merged.take(changed).to_pylist()
    return column.respelt(merged), list(zip(was, now, strict=True))


def spelt_like(column: Column, trained: pd.Index, decimal: str, merge: bool) -> pd.Categorical:
    """The column in the training table's spellings. Unseen values follow its categories."""
    known = pa.array(trained.tolist(), pa.string())
    model = read_values(Column.of(known), decimal)
    if model.reads_as_numbers:
        values = read_values(column, decimal, expect_numbers=True)
        column = values.column
        numbers = pa.array(values.numerals.numbers, from_pandas=True)
        alike = pc.index_in(numbers, pa.array(model.numerals.numbers))
    else:
        keys = spelling_keys(known)
        merge &= len(pc.unique(keys)) == len(keys)  # case may tell values apart: AA, Aa, aa
        alike = pc.index_in(spelling_keys(column.values), keys)
    spelt = pc.coalesce(known.take(alike), column.values) if merge else column.values
    both = Column.of(pa.concat_arrays([known, spelt]))
    return Column(both.values, both.codes[len(known) :][column.codes]).categorical()
