"""Freshly drawn CSV files for the students to upload."""

import numpy as np
import pandas as pd

NOISE = 0.05  # the share of rows with the other class, which makes a tree deep


def categories(rows: int, columns: int) -> bytes:
    codes = np.random.default_rng().integers(3, size=(rows, columns - 1))
    return _with_class(np.array(["low", "mid", "top"])[codes], codes[:, :3].sum(axis=1) > 3)


def numbers(rows: int, columns: int) -> bytes:
    values = np.random.default_rng().integers(1000, size=(rows, columns - 1)) / 100
    return _with_class(values, values[:, :3].sum(axis=1) > 15)


def _with_class(cells: np.ndarray, yes: np.ndarray) -> bytes:
    flipped = np.random.default_rng().random(len(yes)) < NOISE
    frame = pd.DataFrame(cells).add_prefix("column ")
    frame["class"] = np.where(yes ^ flipped, "yes", "no")
    return frame.to_csv(index=False).encode()
