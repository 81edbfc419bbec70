"""Categories as text, the same for every model."""

from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa

from mlcore.errors import InputError
from mlcore.kinds import MISSING


def spell(cell: object) -> str:
    if isinstance(cell, str):
        return cell or MISSING
    if pd.isna(cell) is True:
        return MISSING
    if isinstance(cell, float | np.floating):
        # One blank turns a column of whole numbers into floats, and 1.0 is still the value 1.
        return str(cell + 0.0).removesuffix(".0")
    return str(cell)


def spelled(name: str, cells: Any) -> tuple[np.ndarray, tuple[str, ...]]:
    """Codes in order of first appearance, and the text of each. Cells spelt alike share a code."""
    codes, distinct = _factorize(name, cells)
    texts: dict[str, int] = {}
    merged = [texts.setdefault(spell(cell), len(texts)) for cell in distinct]
    return codes if len(texts) == len(merged) else np.array(merged)[codes], tuple(texts)


def _factorize(name: str, cells: Any) -> tuple[np.ndarray, list]:
    if isinstance(cells.dtype, pd.CategoricalDtype):  # its own codes are several times quicker
        codes, found = pd.factorize(cells.array.codes)
        categories = [*cells.dtype.categories.tolist(), None]
        return codes, [categories[code] for code in found]
    if isinstance(cells.dtype, pd.StringDtype):  # as pandas would, without its overhead
        texts = pa.table({"cells": cells.array})[0].combine_chunks()
        encoded = texts.dictionary_encode(null_encoding="encode")
        return encoded.indices.to_numpy().astype(np.intp), encoded.dictionary.to_pylist()
    try:
        codes, distinct = pd.factorize(cells, use_na_sentinel=False)
    except TypeError:
        raise InputError(f"{name} holds lists or the like. Put one value in each cell.") from None
    return codes, distinct.tolist()
