"""A node's rows, candidates and branches, as tables."""

import math
from collections.abc import Callable, Sequence
from typing import Any

import numpy as np

from mlcore import Table
from mlcore.id3 import DecisionTree, Node, Split, Tried
from mlcore.kinds import MISSING
from playground.document.blocks import Document, Formula, Grid, Remark
from playground.document.words import as_typed, count, decimals, listed, measure, repeated, tex
from playground.id3.words.notation import DEFAULT, Notation
from playground.id3.words.phrases import (
    Reminder,
    amount,
    branch_text,
    clipped,
    cut_text,
    figure,
    largest,
    rows_text,
    split_text,
)
from playground.id3.words.working import weighed

MOST_BRANCHES = 40
MOST_CLASSES = 8
PLAIN_RATIO = (
    "This is plain gain ratio. C4.5 and Weka add a filter: they first drop each attribute whose "
    "gain is below the average."
)
C45_THRESHOLDS = (
    "C4.5 takes the threshold with the highest gain, and then charges it. It lowers each midpoint "
    "to the largest value in the table that is not above it."
)


def candidates_grid(tree: DecisionTree, node: Node, notation: Notation = DEFAULT) -> Document:
    """The node's impurity, then every candidate. The bars show the score that decides."""
    if not node.weight:
        return []
    criterion, write = tree.criterion_, notation.write
    symbols, splits = notation.symbols(criterion), list(weighed(node).values())
    before = Formula(write(symbols.before), [f"= {tex(figure(tree, node.impurity))}"])
    if not splits:
        return [before]
    # Beside the tree there is room for one figure on the way to the decrease.
    columns: dict[str, Callable[[Split], float | None]] = {write(symbols.after): lambda s: s.after}
    if any(split.charge for split in splits):
        columns = {"Charge": lambda split: split.charge}
    elif any(split.missing for split in splits):
        columns = {"Known share": lambda split: split.known_share}
    columns[write(symbols.decrease)] = lambda split: split.decrease - split.charge
    columns[write(symbols.score)] = lambda split: split.score if split.score >= 0 else None
    out = {*node.shortlist.dropped, *node.shortlist.overcharged} if node.shortlist else set()
    scores = [0 if split.attribute in out else split.score for split in splits]
    best = max(*scores, 0.001 * node.impurity) or 1
    grid = Grid(
        header=[f"Attribute {notation.attribute}", *columns],
        rows=[
            [
                split_text(split) + " (dropped)" * (split.attribute in out),
                *(
                    "–" if (n := value(split)) is None else figure(tree, n)
                    for value in columns.values()
                ),
            ]
            for split in splits
        ],
        marked=[row for row, split in enumerate(splits) if split.attribute == node.attribute],
        bars=[score / best for score in scores],
    )
    return [before, grid, *_filter_remark(tree, node)]


def _filter_remark(tree: DecisionTree, node: Node) -> Document:
    """What C4.5 ruled out before it compared gain ratios."""
    if not (shortlist := node.shortlist):
        return [Reminder(PLAIN_RATIO)] if tree.criterion_.per_split_info else []
    sentences = []
    if shortlist.overcharged:
        names = listed(map(clipped, shortlist.overcharged))
        sentences.append(f"Dropped, since the threshold's charge takes all the gain: {names}.")
    if shortlist.many_valued:
        names = listed(map(clipped, shortlist.many_valued))
        sentences.append(f"Left out of the average, for having so many values: {names}.")
    if shortlist.average is not None:
        dropped = f"Dropped for a gain below it: {listed(map(clipped, shortlist.dropped))}."
        sentences.append(f"The average gain is {decimals(shortlist.average)}.")
        sentences.append(dropped if shortlist.dropped else "No gain is more than 0.001 below it.")
    return [Remark(" ".join(sentences))] if sentences else []


def tried_grid(
    tree: DecisionTree,
    node: Node,
    attribute: str,
    tried: Tried,
    places: Sequence[int],
    notation: Notation,
) -> Document:
    """Some of an attribute's thresholds or groupings, with the one that is taken in bold."""
    symbols, write = notation.symbols(tree.criterion_), notation.write
    splits, taken = [tried[place] for place in places], weighed(node).get(attribute)
    # C4.5 compares thresholds by their plain gain, and only then charges the best.
    by_gain = tree.criterion_.c45_rules and tried.thresholds is not None
    scores, symbol = (tried.gains, symbols.decrease) if by_gain else (tried.scores, symbols.score)
    rows = [
        [
            cut_text(split),
            " | ".join(map(amount, split.sizes)),
            figure(tree, split.after),
            figure(tree, scores[place]) if tried.allowed[place] else "–",
        ]
        for place, split in zip(places, splits, strict=True)
    ]
    kind = "Groups" if tried.thresholds is None else "Threshold"
    header = [f"{kind} of {clipped(attribute)}", "Rows", write(symbols.after), write(symbol)]
    marked = [row for row, split in enumerate(splits) if taken and split.test == taken.test]
    remarks: Document = []
    if not tried.allowed.all():
        close = ", or between values too close to tell apart" * bool(np.any(tried.too_close))
        least = rows_text(tried.least)
        remarks.append(Reminder(f"A dash marks a test without {least} on each side{close}."))
    if by_gain:
        remarks.append(Reminder(C45_THRESHOLDS))
    if not tried.exhaustive:
        by = "mean" if tree.settings_.regression else "share of a class"
        exact = "That finds the best." if tried.exact else "That may miss the best grouping."
        ordered = f"they are put in order of their {by}, and each cut of that order is tried"
        remarks.append(
            Remark(f"There are too many values to try every grouping, so {ordered}. {exact}")
        )
    return [Grid(header, rows, marked), *remarks]


def division(tree: DecisionTree, node: Node, attribute: str) -> Document:
    """How a candidate would divide the node's rows among its branches."""
    split = weighed(node)[attribute]
    classes = [c for c in largest(node.counts, MOST_CLASSES) if node.counts[c]]
    shown = largest(split.sizes, MOST_BRANCHES)
    header = [clipped(attribute), *map(clipped, tree.classes_[classes]), "Rows"]
    rows = [
        [
            branch_text(split.test.condition(branch)),
            *map(amount, [*split.counts[branch, classes], split.sizes[branch]]),
        ]
        for branch in shown
    ]
    more: dict[str, Callable[[int], str]] = {}
    if tree.settings_.regression:
        more["Mean"] = lambda branch: measure(split.means[branch]) if split.sizes[branch] else "–"
    remarks = []
    if split.missing:
        known = amount(split.sizes.sum())
        more["Share"] = lambda branch: f"{amount(split.sizes[branch])}/{known}"
        more["Rows in all"] = lambda branch: amount(split.shares[branch] * node.weight)
        remarks.append(
            f"Each branch also gets its share of {rows_text(split.missing)} without a value."
        )
    for branch, row in zip(shown, rows, strict=True):
        row += [cell(branch) for cell in more.values()]
    if len(rows) < len(split.sizes):
        remarks.append(f"These are the {len(rows)} largest of {len(split.sizes):,} branches.")
    if len(classes) < (present := np.count_nonzero(node.counts)):
        remarks.append(f"These are the {len(classes)} largest of {present:,} classes.")
    return [Grid([*header, *more], rows), *map(Remark, remarks)]


def node_rows(table: Table, node: Node, most: int = 50) -> Document:
    """The training rows that reach a node, under their numbers in the table."""
    if not node.weight:
        return [Remark("No training row comes this way.")]
    return rows_grid(table, node.rows, most, weights=node.weights)


def rows_grid(
    table: Table, chosen: np.ndarray, most: int, marked: Any = (), weights: np.ndarray | None = None
) -> Document:
    """A row that a count column repeats is listed once, as `4 ×2`."""
    numbers = table.row_numbers[chosen]
    starts = np.flatnonzero(np.diff(numbers, prepend=0))
    shown, times = chosen[starts[:most]], np.diff(starts, append=len(chosen))[:most]
    header = ["Row", *(table.schema[name].label for name in [*table.X, table.target])]
    columns = [
        map(repeated, numbers[starts[:most]], times.tolist(), strict=True),
        *table.X.take(shown).to_numpy(object).T,
        table.y.take(shown),
    ]
    if table.row_names is not None:
        header.insert(1, table.schema.having("names")[0])
        columns.insert(1, table.row_names.take(shown))
    if weights is not None and (weights < 1).any():
        header.append("Weight")
        columns.append(map(amount, weights[starts[:most]]))
    rows = [[*map(cell, row)] for row in zip(*columns, strict=True)]
    stressed = np.flatnonzero(np.isin(table.row_numbers[shown], table.row_numbers[list(marked)]))
    document: Document = [Grid(header, rows, stressed.tolist())]
    if len(starts) > most:
        document.append(
            Remark(f"These are the first {times.sum():,} of {count(len(chosen), 'row')}.")
        )
    return document


def cell(value: str | float) -> str:
    if isinstance(value, str):
        return clipped(value)
    return MISSING if math.isnan(value) else as_typed(value)
