"""The whole tree in words: as indented lines, and as if-then rules."""

from collections.abc import Iterator
from itertools import islice

from mlcore.data.reading import Table
from mlcore.id3 import ID3Classifier, Node
from playground.document.blocks import Document, Grid, Listing, Remark
from playground.document.render import one_line
from playground.document.words import count
from playground.id3.words.phrases import condition_text, counts_text, path_text

MOST_INDENTS = 30
ANY_ROW = "any row"


def tree_text(tree: ID3Classifier) -> str:
    return "".join(f"{line}\n" for line in _lines(tree))


def tree_listing(tree: ID3Classifier, most: int = 200) -> Document:
    document: Document = [Listing("\n".join(islice(_lines(tree), most)))]
    return document + _rest(most, tree.n_nodes_ - 1, "branches")


def _lines(tree: ID3Classifier) -> Iterator[str]:
    for node in tree.nodes():
        if condition := node.condition:
            outcome = f" → {_leaf_text(tree, node)}" if node.is_leaf else ""
            yield one_line(_indent(node.depth) + condition_text(condition) + outcome)
        elif node.is_leaf:
            yield one_line(_leaf_text(tree, node))


def _leaf_text(tree: ID3Classifier, node: Node) -> str:
    rows = count(node.n_rows, "row") if node.stop == "pure" else counts_text(tree, node)
    return f"{node.label} ({rows})"


def _indent(depth: int) -> str:
    """Past a point the level is given as a number, or a deep tree's text would be mostly bars."""
    return "|  " * (depth - 1) if depth <= MOST_INDENTS else f"{'|  ' * MOST_INDENTS}[{depth}] "


def rules_text(table: Table, tree: ID3Classifier) -> str:
    rules = (
        f"IF {path_text(rule.conditions) or ANY_ROW} "
        f"THEN {table.target} = {_leaf_text(tree, rule.node)}"
        for rule in tree.iter_rules()
    )
    return "".join(f"{one_line(rule)}\n" for rule in rules)


def rules_document(table: Table, tree: ID3Classifier, page: range) -> Document:
    rows = [
        [path_text(rule.conditions) or ANY_ROW, str(rule.label), f"{rule.n_rows:,}"]
        for rule in islice(tree.iter_rules(), page.start, page.stop)
    ]
    return [Grid(["If", f"Then {table.target}", "Rows"], rows)]


def _rest(shown: int, total: int, things: str) -> Document:
    return [Remark(f"These are the first {shown:,} of {total:,} {things}.")] * (total > shown)
