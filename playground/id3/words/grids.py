"""A node's rows, candidates and branches, as tables."""

import math
from typing import Any

import numpy as np

from mlcore.data.reading import Table
from mlcore.id3 import ID3Classifier, Node
from mlcore.kinds import MISSING
from playground.document.blocks import Document, Formula, Grid, Remark
from playground.document.words import as_typed, count, decimals, repeated
from playground.id3.words.notation import DEFAULT, Notation
from playground.id3.words.phrases import branch_of, branch_text, largest, split_text

MOST_BRANCHES = 40
MOST_CLASSES = 8


def candidates_grid(tree: ID3Classifier, node: Node, notation: Notation = DEFAULT) -> Document:
    """Info(T), then every candidate. The bars show the score that decides."""
    if not node.n_rows:
        return []
    gini = tree.criterion == "gini"
    before, impurity = (notation.gini, node.gini) if gini else (notation.info, node.info)
    document: Document = [Formula(notation.write(before), [f"= {decimals(impurity)}"])]
    splits = list(node.candidates.values())
    if not splits:
        return document
    symbols = {"info": notation.remainder, "gain": notation.gain}
    if gini:
        symbols = {"gini": notation.gini_remainder}
    if tree.criterion != "gain":
        symbols["score"] = notation.score(tree.criterion)
    best = max(split.score for split in splits)
    grid = Grid(
        header=[f"Attribute {notation.attribute}", *map(notation.write, symbols.values())],
        rows=[
            [split_text(split), *(decimals(getattr(split, field)) for field in symbols)]
            for split in splits
        ],
        marked=[row for row, split in enumerate(splits) if split.attribute == node.attribute],
        bars=[split.score / max(best, 0.001) for split in splits],
    )
    return [*document, grid]


def division(tree: ID3Classifier, node: Node, attribute: str) -> Document:
    """How a candidate would divide the node's rows among its branches."""
    split = node.candidates[attribute]
    classes = [c for c in largest(node.counts, MOST_CLASSES) if node.counts[c]]
    rows = [
        [
            branch_text(branch_of(split, branch)),
            *(f"{n:,}" for n in [*split.counts[branch, classes], split.sizes[branch]]),
        ]
        for branch in largest(split.sizes, MOST_BRANCHES)
    ]
    document: Document = [Grid([attribute, *map(str, tree.classes_[classes]), "Rows"], rows)]
    if len(rows) < len(split.sizes):
        document.append(
            Remark(f"These are the {len(rows)} largest of {len(split.sizes):,} branches.")
        )
    if len(classes) < (present := int((node.counts > 0).sum())):
        document.append(Remark(f"These are the {len(classes)} largest of {present:,} classes."))
    return document


def node_rows(table: Table, node: Node, most: int = 50) -> Document:
    """The training rows that reach a node, under their numbers in the table."""
    if not node.n_rows:
        return [Remark("No training row comes this way.")]
    return rows_grid(table, node.rows, most)


def rows_grid(table: Table, chosen: np.ndarray, most: int, marked: Any = ()) -> Document:
    """A row that a count column repeats is listed once, as `4 ×2`."""
    numbers = table.row_numbers[chosen]
    starts = np.flatnonzero(np.diff(numbers, prepend=0))
    shown, times = chosen[starts[:most]], np.diff(starts, append=len(chosen))[:most]
    names = list(map(repeated, numbers[starts], times))
    cells = table.X.take(shown).to_numpy(object).tolist()
    labelled = zip(names, cells, table.y.take(shown), strict=True)
    rows = [[name, *map(_cell, row), str(label)] for name, row, label in labelled]
    stressed = np.flatnonzero(
        np.isin(table.row_numbers[shown], table.row_numbers[list(marked)])
    ).tolist()
    document: Document = [Grid(["Row", *table.X.columns, table.target], rows, stressed)]
    if len(starts) > most:
        document.append(
            Remark(f"These are the first {times.sum():,} of {count(len(chosen), 'row')}.")
        )
    return document


def _cell(value: str | float) -> str:
    if isinstance(value, str):
        return value
    return MISSING if math.isnan(value) else as_typed(value)
