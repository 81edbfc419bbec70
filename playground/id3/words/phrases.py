"""Small phrases about a tree, which sentences, tables and the picture share."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any, cast

import numpy as np

from mlcore.data import Column
from mlcore.id3 import Condition, DecisionTree, Node, Split
from mlcore.progress import report
from playground.document.blocks import Remark
from playground.document.words import as_typed, decimals, listed, measure

LONGEST_TEXT = 200
MOST_IN_GROUP = 12
MOST_EMPTY = 2000
_SIGNS = {"<=": "≤", ">": ">"}


class Reminder(Remark):
    """A rule of the method, which a long document need give only once."""


def clipped(text: object) -> str:
    """A name or value, short enough to be repeated on every line."""
    whole, half = str(text), LONGEST_TEXT // 2
    return whole if len(whole) <= LONGEST_TEXT else f"{whole[:half]}…{whole[-half:]}"


def amount(rows: float) -> str:
    """A number of rows, of which some may be fractions: 14, or 7.933."""
    whole, _, part = measure(rows).partition(".")
    return measure(rows) if "e" in part else f"{int(whole):,}.{part}".rstrip("0").removesuffix(".")


def rows_text(rows: float, noun: str = "row") -> str:
    return f"{amount(rows)} {noun}{'' if amount(rows) == '1' else 's'}"


def figure(tree: DecisionTree, value: float) -> str:
    """An impurity or a score. A variance may be of any size; the others are near 1."""
    return measure(value) if tree.settings_.regression else decimals(value)


def answer_text(label: Any) -> str:
    """A class, or a regression tree's mean."""
    return measure(label) if isinstance(label, float) else clipped(label)


def group_text(values: Sequence[str], whole: bool = False) -> str:
    names = [*map(clipped, values if whole else values[:MOST_IN_GROUP])]
    if len(names) < len(values):
        names.append(f"and {len(values) - len(names):,} more")
    return f"{{{', '.join(names)}}}"


def _threshold(condition: Condition) -> str:
    prefix, suffix = condition.unit
    column = Column("", prefix=prefix, suffix=suffix)
    return column.with_unit(as_typed(cast(float, condition.value)))


def branch_text(condition: Condition, whole: bool = False) -> str:
    """What is written on a branch: `Sunny`, `{Sunny, Rain}` or `≤ 54`."""
    _, op, value = condition
    if isinstance(value, tuple):
        return group_text(value, whole)
    return clipped(value) if isinstance(value, str) else f"{_SIGNS[op]} {_threshold(condition)}"


def condition_text(condition: Condition, whole: bool = False) -> str:
    sign = "" if condition.op in _SIGNS else f"{condition.op} "
    return f"{clipped(condition.attribute)} {sign}{branch_text(condition, whole)}"


def path_text(conditions: Iterable[Condition], most: int | None = None, whole: bool = False) -> str:
    """Conditions joined by "and". A threshold or group that a later one narrows is left out."""
    narrowest = {(c.attribute, _SIGNS.get(c.op)): c for c in conditions}
    texts = [condition_text(condition, whole) for condition in narrowest.values()]
    if most is not None and len(texts) > most:
        texts = ["…", *texts[-most:]]
    return " and ".join(texts)


def cut_text(split: Split) -> str:
    """Where a test divides its attribute: `54`, or `{Overcast} | {Sunny, Rain}`."""
    if split.groups:
        return " | ".join(map(group_text, split.groups))
    return "" if split.threshold is None else _threshold(split.test.condition(0))


def split_text(split: Split) -> str:
    """`Outlook`, `Temperature at 54` or `Outlook as {Overcast} | {Sunny, Rain}`."""
    cut = "" if sum(map(len, split.groups or ())) == 2 else cut_text(split)
    return clipped(split.attribute) + (cut and f" {'as' if split.groups else 'at'} {cut}")


def counts_text(tree: DecisionTree, node: Node, names: Mapping[Any, str] | None = None) -> str:
    """`14 rows: 5 No and 9 Yes`, or `10 rows, mean 7.307`. `names` stand in for the labels."""
    if not node.weight:
        return "no rows"
    if tree.settings_.regression:
        return f"{rows_text(node.weight)}, mean {measure(node.label)}"
    present = node.counts.nonzero()[0]
    labels = (clipped((names or {}).get(label, label)) for label in tree.classes_[present])
    shares = map("{} {}".format, map(amount, node.counts[present].tolist()), labels, strict=True)
    return f"{rows_text(node.weight)}: {listed(shares)}"


def largest(sizes: np.ndarray, most: int) -> list[int]:
    """The positions of the `most` largest sizes, in their own order."""
    return sorted(np.argsort(-sizes, kind="stable")[:most].tolist())


def spread(length: int, most: int = 60) -> list[int]:
    """All the places in a short list, and evenly spread ones in a long one."""
    return np.linspace(0, length - 1, min(length, most)).round().astype(int).tolist()


def lists_empty(tree: DecisionTree) -> bool:
    """Whether to list the branches that have no rows. Columns of many values make millions."""
    return tree.n_empty_ <= max(MOST_EMPTY, tree.n_nodes_ - tree.n_empty_)


def listed_nodes(tree: DecisionTree) -> Iterator[Node]:
    """Depth first. Writing out a large tree takes a while, so this says how far it has come."""
    total = tree.n_nodes_
    for node in tree.nodes(lists_empty(tree)):
        report(node.index / total)
        yield node


def empty_remark(tree: DecisionTree) -> str:
    if lists_empty(tree):
        return ""
    return (
        f"{tree.n_empty_:,} branches with no rows are left out. "
        "Each gives the answer of the node above it."
    )
