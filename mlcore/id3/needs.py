"""Whether a table gives ID3 what it needs: a few classes, no contradictions, enough rows."""

from dataclasses import dataclass
from typing import Any, Literal

import numpy as np
import pandas as pd

from mlcore.estimator import as_classes
from mlcore.id3.decision_tree import DecisionTree
from mlcore.id3.engine.dataset import encode
from mlcore.id3.engine.runs import SLACK
from mlcore.id3.engine.targets import Level
from mlcore.id3.settings import Settings
from mlcore.kinds import is_measurement, mostly_differ

THIN = 2  # rows


@dataclass(frozen=True, eq=False)
class Contradictions:
    groups: tuple[np.ndarray, ...]  # rows with equal attributes and more than one class
    best_accuracy: float  # that any classifier can reach on the table


def find_contradictions(frame: Any, y: Any) -> Contradictions:
    data = encode(frame, y, Settings())
    alike = np.zeros(data.n_rows, np.int64)
    for codes, n_codes in zip(data.codes.T, data.n_codes, strict=True):
        alike, _ = pd.factorize(alike * n_codes + codes)
    # Rows that are alike always share a node, which can be right only about its majority.
    level = Level(alike.argsort(kind="stable"), None, np.bincount(alike))
    summary = data.target.summarise(level)
    ranges = zip(
        level.starts[summary.mixed].tolist(), level.sizes[summary.mixed].tolist(), strict=True
    )
    groups = tuple(level.rows[start : start + size] for start, size in ranges)
    return Contradictions(groups, float((data.n_rows - summary.errors.sum()) / data.n_rows))


def thin_leaves(tree: DecisionTree) -> int:
    """How many leaves rest on no more than two rows."""
    return int(np.count_nonzero(tree.tree_.weight[tree.tree_.is_leaf] <= THIN + SLACK))


def class_trouble(y: Any) -> Literal["continuous", "distinct"] | None:
    """Whether the class column looks like a measurement, or nearly every row has its own class."""
    classes, codes = as_classes(y)
    numbers = pd.to_numeric(pd.Series(classes, dtype=str).str.replace(",", "."), errors="coerce")
    if numbers.notna().all() and is_measurement(numbers.to_numpy(float)[codes]):
        return "continuous"
    return "distinct" if mostly_differ(len(classes), len(codes)) else None
