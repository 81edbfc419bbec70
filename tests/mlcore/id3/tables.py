"""Tables and settings to try trees on."""

from math import nan

import hypothesis
import numpy as np
import pandas as pd
from hypothesis import strategies as st

from mlcore.id3 import CRITERIA, MISSING_RULES, SPLITS, Settings

briefly = hypothesis.settings(max_examples=25)  # for properties that grow several trees each time

CELLS = {
    "text": list("abcd?"),
    "bit": list("01"),
    "number": [n / 4 for n in range(-20, 20)],
    "number or blank": [0.5, 1.0, 2.5, nan],
}


@st.composite
def tables(draw, min_rows=1, labels="zxy", kinds=tuple(CELLS)):
    """A frame, its labels and the names of its numeric columns."""
    kinds = draw(st.lists(st.sampled_from(kinds), min_size=1, max_size=4))
    n, rng = draw(st.integers(min_rows, 40)), np.random.default_rng(draw(st.integers(0, 10**6)))
    codes = [rng.integers(0, len(CELLS[kind]), n) for kind in kinds]
    columns = {f"{kind} {i}": [CELLS[kind][c] for c in codes[i]] for i, kind in enumerate(kinds)}
    # The last column says something about the class, so that pruning leaves part of a tree.
    rule = codes[-1] * len(labels) // len(CELLS[kinds[-1]])
    noisy = rng.random(n) < draw(st.sampled_from([0.3, 1]))
    y = [labels[code] for code in np.where(noisy, rng.integers(0, len(labels), n), rule)]
    return pd.DataFrame(columns), y, [name for name in columns if name.startswith("number")]


@st.composite
def problems(draw, criteria=tuple(CRITERIA), min_rows=1, **fixed):
    """A frame, its targets, and any settings."""
    criterion = draw(st.sampled_from(criteria))
    labels = (
        [0.25, -3.0, 7.0, 7.5]
        if CRITERIA[criterion].regression
        else draw(st.sampled_from(["zxy", "zxyvw"]))
    )
    frame, y, numeric = draw(tables(min_rows, labels))
    settings = {
        "splits": draw(st.sampled_from(list(SPLITS))),
        "missing": draw(st.sampled_from(list(MISSING_RULES))),
        "stop_at_zero_gain": draw(st.booleans()),
        "max_depth": draw(st.sampled_from([None, None, None, 2, 0])),
        "min_samples_split": draw(st.sampled_from([2, 2, 6])),
        "min_samples_leaf": draw(st.sampled_from([1, 1, 2, 3])),
    }
    return frame, y, Settings(criterion, numeric=numeric, **settings | fixed)


def letters(rows):
    """`"ay bn"` as a frame with columns c0, c1... and the last letter of each row as its class."""
    frame = pd.DataFrame([list(row) for row in rows.split()]).add_prefix("c")
    return frame.iloc[:, :-1], frame.iloc[:, -1].tolist()
