"""Small phrases about a tree, which sentences, tables and the picture share."""

from collections.abc import Iterable, Mapping
from typing import Any

import numpy as np

from mlcore.id3 import Condition, ID3Classifier, Node, Split
from playground.document.words import as_typed, count, listed

CRITERION_NAMES = {"gain": "gain", "gain_ratio": "gain ratio", "gini": "Gini decrease"}
_SIGNS = {"=": "=", "<=": "≤", ">": ">"}


def branch_text(condition: Condition) -> str:
    """What is written on a branch: `Sunny`, or `≤ 54`."""
    _, op, value = condition
    return f"{_SIGNS[op]} {as_typed(value)}" if isinstance(value, float) else condition.key


def condition_text(condition: Condition) -> str:
    sign = "= " if condition.op == "=" else ""
    return f"{condition.attribute} {sign}{branch_text(condition)}"


def path_text(conditions: Iterable[Condition], most: int | None = None) -> str:
    """Conditions joined by "and". A threshold that a later one tightens is left out."""
    tightest = {(condition.attribute, condition.op): condition for condition in conditions}
    texts = [condition_text(condition) for condition in tightest.values()]
    if most is not None and len(texts) > most:
        texts = ["…", *texts[-most:]]
    return " and ".join(texts)


def split_text(split: Split) -> str:
    """`Outlook`, or `Temperature at 54`."""
    at = "" if split.threshold is None else f" at {as_typed(split.threshold)}"
    return split.attribute + at


def counts_text(tree: ID3Classifier, node: Node, names: Mapping[Any, str] | None = None) -> str:
    """`14 rows: 5 No and 9 Yes`. `names` stand in for the labels."""
    if not node.n_rows:
        return "no rows"
    present = node.counts.nonzero()[0]
    labels = [(names or {}).get(label, label) for label in tree.classes_[present]]
    shares = map("{:,} {}".format, node.counts[present].tolist(), labels)
    return f"{count(node.n_rows, 'row')}: {listed(shares)}"


def largest(sizes: np.ndarray, most: int) -> list[int]:
    """The positions of the `most` largest sizes, in their own order."""
    return sorted(np.argsort(-sizes, kind="stable")[:most].tolist())


def branch_of(split: Split, branch: int) -> Condition:
    """One branch's condition, without the cost of listing thousands of others."""
    return split.test.condition(branch)
