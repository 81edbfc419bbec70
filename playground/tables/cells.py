"""A table's cell as the user would type it."""

import pandas as pd


def cell_text(cell: str | float, missing: str = "") -> str:
    if isinstance(cell, str):
        return cell
    return missing if pd.isna(cell) else repr(float(cell)).removesuffix(".0")
