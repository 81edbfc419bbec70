"""The whole tree in words: in a sentence, as indented lines, and as if-then rules."""

from collections.abc import Iterator
from itertools import islice

from mlcore import Table
from mlcore.id3 import DecisionTree, Node
from playground.document.blocks import Document, Grid, Listing, Remark
from playground.document.render import one_line
from playground.document.words import count, measure
from playground.id3.words.phrases import (
    amount,
    answer_text,
    clipped,
    condition_text,
    counts_text,
    empty_remark,
    listed_nodes,
    lists_empty,
    path_text,
    rows_text,
)

MOST_INDENTS = 30
ANY_ROW = "any row"


def tree_summary(tree: DecisionTree) -> str:
    root = tree.root_
    if root.is_leaf:
        return f"The tree is a single leaf: every row gets {answer_text(root.label)}."
    empty = f" ({tree.n_empty_:,} empty)" if tree.n_empty_ else ""
    return (
        f"The tree asks about {clipped(root.attribute)} first. It has "
        f"{count(tree.n_decisions_, 'decision')} and {count(tree.n_leaves_, 'leaf', 'leaves')}"
        f"{empty}, and is {count(tree.depth_, 'level')} deep."
    )


def tree_text(tree: DecisionTree) -> str:
    return "".join(f"{line}\n" for line in [*_lines(tree), empty_remark(tree)] if line)


def tree_listing(tree: DecisionTree, most: int = 200) -> Document:
    branches = tree.n_nodes_ - 1 - (0 if lists_empty(tree) else tree.n_empty_)
    listing = Listing("\n".join(islice(_lines(tree), most)))
    return [listing, *first_of(most, branches, "branches", "text"), *_without_empty(tree)]


def _lines(tree: DecisionTree) -> Iterator[str]:
    for node in listed_nodes(tree):
        if condition := node.condition:
            outcome = f" → {_leaf_text(tree, node)}" if node.is_leaf else ""
            yield one_line(_indent(node.depth) + condition_text(condition, whole=True) + outcome)
        elif node.is_leaf:
            yield one_line(_leaf_text(tree, node))


def _leaf_text(tree: DecisionTree, node: Node) -> str:
    plain = node.weight and (node.stop == "pure" or tree.settings_.regression)
    rows = rows_text(node.weight) if plain else counts_text(tree, node)
    return f"{answer_text(node.label)} ({rows})"


def _indent(depth: int) -> str:
    """Past a point the level is given as a number, or a deep tree's text would be mostly bars."""
    return "|  " * (depth - 1) if depth <= MOST_INDENTS else f"{'|  ' * MOST_INDENTS}[{depth}] "


def n_rules(tree: DecisionTree) -> int:
    return tree.n_leaves_ - (0 if lists_empty(tree) else tree.n_empty_)


def rules_text(table: Table, tree: DecisionTree) -> str:
    rules = (
        f"IF {path_text(rule.conditions, whole=True) or ANY_ROW} "
        f"THEN {clipped(table.target)} = {_leaf_text(tree, rule.node)}"
        for rule in tree.iter_rules(lists_empty(tree))
    )
    return "".join(f"{one_line(rule)}\n" for rule in [*rules, empty_remark(tree)] if rule)


def rules_document(table: Table, tree: DecisionTree, page: range) -> Document:
    rules = list(islice(tree.iter_rules(lists_empty(tree)), page.start, page.stop))
    header = ["If", f"Then {clipped(table.target)}", "Rows"]
    rows = [
        [path_text(r.conditions) or ANY_ROW, answer_text(r.label), amount(r.node.weight)]
        for r in rules
    ]
    if any(rule.node.errors for rule in rules):
        regression = tree.settings_.regression
        header.append("Variance" if regression else "Wrong")
        for rule, row in zip(rules, rows, strict=True):
            row.append(measure(rule.node.impurity) if regression else amount(rule.node.errors))
    return [Grid(header, rows), *_without_empty(tree)]


def first_of(shown: int, total: int, things: str, export: str) -> Document:
    cut = f"These are the first {shown:,} of {total:,} {things}. The {export} export has them all."
    return [Remark(cut)] * (total > shown)


def _without_empty(tree: DecisionTree) -> Document:
    return [] if lists_empty(tree) else [Remark(empty_remark(tree))]
