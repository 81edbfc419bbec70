"""One attribute: its kind, its values as codes, and the branches that a test on it has."""

from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from mlcore.errors import InputError
from mlcore.kinds import MISSING, are_codes

UNSEEN = -1


class Condition(NamedTuple):
    attribute: str
    op: str  # "=", "<=" or ">"
    value: str | float


@dataclass(frozen=True, eq=False)
class Column:
    name: str
    numeric: bool
    keys: tuple[str, ...]  # one for each branch: the values, or "<=", ">" and perhaps "?"

    def condition(self, branch: int, threshold: float | None) -> Condition:
        key = self.keys[branch]
        if threshold is None or key == MISSING:
            return Condition(self.name, "=", key)
        return Condition(self.name, key, threshold)

    def read(self, cells: pd.Series) -> np.ndarray:
        """New cells as the tree reads them: a number, or the position of a value in `keys`."""
        if self.numeric:
            return _numbers(self.name, cells)
        codes, values = _spelled(self.name, cells)
        known = dict(zip(self.keys, range(len(self.keys)), strict=True))
        return np.array([known.get(value, UNSEEN) for value in values], float)[codes]


def takes_thresholds(cells: pd.Series) -> bool:
    return _holds_numbers(cells) and not are_codes(cells.to_numpy(float, na_value=np.nan))


def encode_column(
    name: str, cells: pd.Series, numeric: bool
) -> tuple[Column, np.ndarray, np.ndarray]:
    """The column, a code for each row, and for each code what `Column.read` would give.

    A number's code is its rank, with "missing" last. A value's is its order of first appearance.
    """
    if numeric:
        readings, codes = np.unique(_numbers(name, cells), return_inverse=True)
        if np.isinf(readings).any():
            raise InputError(f"{name} holds an infinite number. Replace it or leave it blank.")
        keys: tuple[str, ...] = ("<=", ">", MISSING) if np.isnan(readings[-1]) else ("<=", ">")
    else:
        codes, keys = _spelled(name, cells)
        readings = np.arange(len(keys), dtype=float)
    return Column(name, numeric, keys), codes.astype(np.min_scalar_type(len(readings))), readings


def branch_taken(readings: np.ndarray, thresholds: np.ndarray | float) -> np.ndarray:
    """The branch of each cell. The threshold is NaN where the test is on a category."""
    side = np.where(np.isnan(readings), 2, readings > thresholds)
    return np.where(np.isnan(thresholds), readings, side).astype(np.intp)


def midpoints(low: np.ndarray, high: np.ndarray) -> np.ndarray:
    """Thresholds that print cleanly, with low <= threshold < high; `low` where `high` is NaN."""
    middle = low / 2 + high / 2
    # Rounding noise lies past the 15th digit of the larger neighbour.
    magnitude = np.maximum(np.maximum(np.abs(low), np.abs(high)), 1e-8)
    scale = 10 ** np.maximum(14 - np.floor(np.log10(magnitude)), 0)
    clean = np.rint(middle * scale) / scale
    fallback = np.where(middle < high, middle, low)
    return np.where((low < clean) & (clean < high), clean, fallback) + 0.0


def factorize(name: str, cells: pd.Series) -> tuple[np.ndarray, Any]:
    """A code for each cell, in order of first appearance, and the distinct cells."""
    try:
        return cells.array.factorize(use_na_sentinel=False)
    except TypeError:
        raise InputError(f"{name} holds lists or the like. Put one value in each cell.") from None


def _spelled(name: str, cells: pd.Series) -> tuple[np.ndarray, tuple[str, ...]]:
    """Codes, and the text of each. Cells that are spelt alike share a code."""
    codes, distinct = factorize(name, cells)
    values: dict[str, int] = {}
    merged = [values.setdefault(_spell(cell), len(values)) for cell in distinct.tolist()]
    return codes if len(values) == len(merged) else np.array(merged)[codes], tuple(values)


def _spell(cell: object) -> str:
    if isinstance(cell, str):
        return cell or MISSING
    if pd.isna(cell) is True:
        return MISSING
    if isinstance(cell, float | np.floating):
        # One blank turns a column of whole numbers into floats, and 1.0 is still the value 1.
        return str(cell + 0.0).removesuffix(".0")
    return str(cell)


def _holds_numbers(cells: pd.Series) -> bool:
    return cells.dtype.kind in "iuf"


def _numbers(name: str, cells: pd.Series) -> np.ndarray:
    if _holds_numbers(cells):
        return cells.to_numpy(float, na_value=np.nan)
    codes, values = _spelled(name, cells)
    return np.array([_number(name, value) for value in values], float)[codes]


def _number(name: str, text: str) -> float:
    try:
        return np.nan if text == MISSING else float(text)
    except ValueError:
        raise InputError(
            f"{name} is split at thresholds, but “{text}” is not a number. "
            "Correct it, or make the column categorical."
        ) from None
