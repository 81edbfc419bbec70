"""Sentences about a whole tree: its size, its table's faults, windowing and pruning."""

import numpy as np

from mlcore.data.reading import Table
from mlcore.id3 import (
    ID3Classifier,
    ReducedErrorPruning,
    Round,
    class_trouble,
    find_contradictions,
    thin_leaves,
)
from playground.document.words import count, listed, percent, repeated
from playground.id3.words.phrases import path_text
from playground.id3.words.verdicts import MOST_CONDITIONS

MOST_GROUPS = 3


def tree_summary(tree: ID3Classifier) -> str:
    root = tree.root_
    if root.is_leaf:
        return f"The tree is a single leaf: every row is called {root.label}."
    empty = tree.n_empty_
    leaves = count(tree.n_leaves_, "leaf", "leaves") + (f" ({empty:,} empty)" if empty else "")
    return (
        f"The tree asks about {root.attribute} first. It has "
        f"{count(tree.n_decisions_, 'decision')} and {leaves}, and is "
        f"{count(tree.depth_, 'level')} deep."
    )


def needs(table: Table, tree: ID3Classifier) -> list[str]:
    """A sentence for each of ID3's needs that the table does not meet."""
    sentences = [_class_column(table, tree), _contradictions(table), _thin_leaves(tree)]
    return [sentence for sentence in sentences if sentence]


def _class_column(table: Table, tree: ID3Classifier) -> str:
    if not (trouble := class_trouble(table.y)):
        return ""
    fault = "looks like a measurement" if trouble == "continuous" else "differs in most rows"
    return (
        f"{table.target} {fault}: it has {len(tree.classes_):,} values, and ID3 needs a few "
        "classes. Choose another class column, or group its values."
    )


def _contradictions(table: Table) -> str:
    found = find_contradictions(table.X, table.y)
    if not found.groups:
        return ""
    groups = [f"rows {_numbers(table, rows)}" for rows in found.groups[:MOST_GROUPS]]
    if len(found.groups) > MOST_GROUPS:
        groups.append(f"and {count(len(found.groups) - MOST_GROUPS, 'more group')}")
    # One wrong row in thousands must not be rounded up to a perfect score.
    best = "just under 100%" if found.best_accuracy >= 0.9995 else percent(found.best_accuracy)
    return (
        f"Some rows agree on every attribute but differ in class: {'; '.join(groups)}. "
        f"The best accuracy possible on this table is {best}."
    )


def _thin_leaves(tree: ID3Classifier) -> str:
    if not (thin := thin_leaves(tree)):
        return ""
    return (
        f"{thin:,} of {count(tree.n_leaves_, 'leaf', 'leaves')} {'rests' if thin == 1 else 'rest'} "
        "on only one or two rows, which is little evidence for a rule."
    )


def _numbers(table: Table, rows: np.ndarray) -> str:
    return _numbered(table.row_numbers[rows])


def rows_in_words(numbers: np.ndarray, most: int = 8) -> str:
    return f"{'row' if len(numbers) == 1 else 'rows'} {_numbered(numbers, most)}"


def _numbered(numbers: np.ndarray, most: int = 8) -> str:
    distinct, times = (part.tolist() for part in np.unique(numbers, return_counts=True))
    return listed(map(repeated, distinct, times), most)


def round_verdict(table: Table, round_: Round) -> str:
    """One round of windowing: the window, the exceptions to its tree, and those added."""

    def named(rows: np.ndarray) -> str:
        return rows_in_words(table.row_numbers[rows])

    grown = (
        f"A window of {count(len(round_.window), 'row')} ({_numbers(table, round_.window)}) "
        f"gives a tree with {count(round_.tree.n_leaves_, 'leaf', 'leaves')}."
    )
    outside = round_.tree.tree_.data.n_rows - len(round_.window)
    if not outside:
        return f"{grown} The window holds every row, so windowing ends."
    if not len(round_.exceptions):
        return f"{grown} It gets every row outside the window right, so windowing ends."
    if round_.took_all:
        added = "The window is growing too slowly, so all the other rows join it."
    elif len(round_.added) == len(round_.exceptions):
        added = f"{'That row joins' if len(round_.added) == 1 else 'They all join'} the window."
    else:
        added = f"Of these, the window takes {named(round_.added)}, drawn at random."
    return (
        f"{grown} Of the {count(outside, 'row')} outside, it gets "
        f"{len(round_.exceptions):,} wrong: {named(round_.exceptions)}. {added}"
    )


def pruning_verdict(pruning: ReducedErrorPruning, number: int) -> str:
    """What `pruning.steps[number]` weighed, and what it did."""
    step = pruning.steps[number]
    node = pruning.unpruned.node(step.node)
    path = path_text(node.conditions, MOST_CONDITIONS)
    split = f"the split on {node.attribute} " + (f"under {path}" if path else "at the root")
    if step.n_rows:
        weighed = (
            f"Of the {count(step.n_rows, 'pruning row')} reaching {split}, the subtree gets "
            f"{step.right_as_subtree:,} right, and a leaf {node.label} gets {step.right_as_leaf:,}."
        )
    else:
        weighed = f"No pruning row reaches {split}."
    if step.right_as_leaf != step.right_as_subtree:
        outcome = f"The leaf does {'better' if step.pruned else 'worse'}"
    else:
        outcome = "The leaf does no worse" if step.pruned else "Strict pruning needs a gain"
    return (
        f"{weighed} {outcome}, so the subtree {'is pruned' if step.pruned else 'stays'}. "
        f"The tree now gets {step.right_overall:,} of {count(pruning.n_rows, 'pruning row')} right."
    )
