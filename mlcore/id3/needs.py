"""Whether a table gives ID3 what it needs: a few classes, no contradictions, enough rows."""

from dataclasses import dataclass
from typing import Any, Literal

import numpy as np
import pandas as pd

from mlcore.id3.classifier import ID3Classifier
from mlcore.id3.dataset import encode, encode_labels
from mlcore.id3.level import Level
from mlcore.kinds import MOST_CODES

THIN = 2  # rows


@dataclass(frozen=True, eq=False)
class Contradictions:
    groups: tuple[np.ndarray, ...]  # rows with equal attributes and more than one class
    best_accuracy: float  # that any classifier can reach on the table


def find_contradictions(frame: Any, y: Any) -> Contradictions:
    data = encode(frame, y)
    alike = np.zeros(data.n_rows, np.int64)
    for codes, n_codes in zip(data.codes, data.n_codes, strict=True):
        alike, distinct = pd.factorize(alike * n_codes + codes)
    # Rows that are alike always share a node, which can be right only about its majority.
    mixed = Level.of(data, np.arange(data.n_rows), alike, len(distinct)).without_pure_nodes()
    wrong = len(mixed.rows) - np.maximum.reduceat(mixed.group_sizes, mixed.first_groups).sum()
    rows = mixed.rows[np.argsort(alike[mixed.rows], kind="stable")]
    ends = zip(mixed.sizes.cumsum().tolist(), mixed.sizes.tolist(), strict=True)
    groups = tuple(rows[end - size : end] for end, size in ends)
    return Contradictions(groups, float((data.n_rows - wrong) / data.n_rows))


def thin_leaves(tree: ID3Classifier) -> int:
    """How many leaves rest on only one or two rows."""
    n_rows = tree.tree_.n_rows[tree.tree_.size == 1]
    return int(np.count_nonzero((n_rows > 0) & (n_rows <= THIN)))


def class_trouble(y: Any) -> Literal["continuous", "distinct"] | None:
    """Whether the class column looks like a measurement, or nearly every row has its own class."""
    codes, classes = encode_labels(y)
    if len(classes) <= MOST_CODES:
        return None
    numbers = pd.to_numeric(pd.Series(classes, dtype=str).str.replace(",", "."), errors="coerce")
    crowded = len(classes) > len(codes) / 2
    if numbers.notna().all() and (crowded or (numbers % 1 != 0).any()):
        return "continuous"
    return "distinct" if crowded else None
