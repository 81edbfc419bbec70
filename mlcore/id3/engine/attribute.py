"""One attribute: its kind, and its cells as codes and as readings.

A reading is a cell as a tree sees it: a number, or the position of a value among the attribute's
values. It is NaN for a missing number, and for any missing value that is shared among branches.
"""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd

from mlcore.errors import InputError
from mlcore.kinds import MISSING, are_codes
from mlcore.spelling import spelled

UNSEEN = -2  # the reading of a value that the table lacks, and the branch of a row that has none
# True is 1, and a table may spell it either way.
TRUTHS = ("True", "TRUE", "true", "1"), ("False", "FALSE", "false", "0")


@dataclass(frozen=True, eq=False)
class Attribute:
    name: str
    numeric: bool
    keys: tuple[str, ...]  # of a test's branches: the values, or "<=", ">" and perhaps "?"
    fractional: bool  # missing values have no branch, but are shared among the others
    unit: tuple[str, str] = ("", "")  # what is written before and after its numbers

    @cached_property
    def positions(self) -> dict[str, int]:
        return {key: position for position, key in enumerate(self.keys)}

    def read(self, cells: pd.Series) -> np.ndarray:
        if self.numeric:
            return _numbers(self.name, cells)
        codes, texts = spelled(self.name, cells)
        return np.array([self._read_text(text) for text in texts], float)[codes]

    def _read_text(self, text: str) -> float:
        if self.fractional and text == MISSING:
            return np.nan
        spellings = next((alike for alike in TRUTHS if text in alike), ())
        known = (self.positions[key] for key in (text, *spellings) if key in self.positions)
        return next(known, UNSEEN)


def takes_thresholds(cells: pd.Series, codes: bool) -> bool:
    """Numbers do, unless `codes` lets a few whole numbers stand for categories."""
    if not _holds_numbers(cells):
        return False
    return not (codes and are_codes(cells.to_numpy(float, na_value=np.nan)))


def encode_attribute(
    name: str, cells: pd.Series, numeric: bool, fractional: bool
) -> tuple[Attribute, np.ndarray, np.ndarray]:
    """The attribute, a code for each row, and the reading of each code.

    A number's code is its rank, and a value's is its order of first appearance. NaN comes last.
    """
    if numeric:
        readings, codes = np.unique(_numbers(name, cells), return_inverse=True)
        if np.isinf(readings).any():
            raise InputError(f"{name} holds an infinite number. Replace it or leave it blank.")
        third = np.isnan(readings[-1]) and not fractional
        keys: tuple[str, ...] = ("<=", ">", MISSING) if third else ("<=", ">")
    else:
        codes, keys = spelled(name, cells)
        readings = np.arange(len(keys), dtype=float)
        if fractional and MISSING in keys:
            gap = keys.index(MISSING)
            codes = np.where(codes == gap, len(keys) - 1, codes - (codes > gap))
            keys, readings[-1] = keys[:gap] + keys[gap + 1 :], np.nan
    narrow = codes.astype(np.min_scalar_type(len(readings)))
    return Attribute(name, numeric, keys, fractional), narrow, readings


def midpoints(low: np.ndarray, high: np.ndarray) -> np.ndarray:
    """Thresholds that print cleanly, with low <= threshold < high; `low` where `high` is NaN."""
    middle = low / 2 + high / 2
    # Rounding noise lies past the 15th digit of the larger neighbour.
    magnitude = np.maximum(np.maximum(np.abs(low), np.abs(high)), 1e-8)
    scale = 10 ** np.maximum(14 - np.floor(np.log10(magnitude)), 0)
    clean = np.rint(middle * scale) / scale
    fallback = np.where(middle < high, middle, low)
    return np.where((low < clean) & (clean < high), clean, fallback) + 0.0


def _holds_numbers(cells: pd.Series) -> bool:
    return cells.dtype.kind in "iuf"


def _numbers(name: str, cells: pd.Series) -> np.ndarray:
    if _holds_numbers(cells) or cells.dtype.kind == "b":
        return cells.to_numpy(float, na_value=np.nan)
    codes, values = spelled(name, cells)
    return np.array([_number(name, value) for value in values], float)[codes]


def _number(name: str, text: str) -> float:
    try:
        return np.nan if text == MISSING else float(text)
    except ValueError:
        raise InputError(
            f"{name} is split at thresholds, but “{text}” is not a number. "
            "Correct it, or make the column categorical."
        ) from None
