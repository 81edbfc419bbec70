"""The whole worked solution for a table, in the order one would work it by hand."""

import numpy as np

from mlcore import Table
from mlcore.id3 import DecisionTree, Node, Pruning
from playground.document.blocks import Document, Formula, Heading, Paragraph, Remark
from playground.document.words import count, listed
from playground.id3.exports.subject import Subject
from playground.id3.words.grids import candidates_grid, division, node_rows, tried_grid
from playground.id3.words.listings import (
    first_of,
    n_rules,
    rules_document,
    tree_listing,
    tree_summary,
)
from playground.id3.words.needs import needs
from playground.id3.words.notation import Notation
from playground.id3.words.phrases import Reminder, amount, counts_text, cut_text, largest
from playground.id3.words.pruning import before_and_after, pruning_step
from playground.id3.words.question import forced_in_words, settings_in_words
from playground.id3.words.verdicts import node_title, node_verdict
from playground.id3.words.working import MOST_ATTRIBUTES, Working, best_candidates, weighed

MOST_STEPS = 60
MOST_ROWS = 50
MOST_CELLS = 4000
MOST_RULES = 100
MOST_ATTRIBUTES_IF_BIG = 3
# Thresholds and groupings are all listed up to about this many. After that, only the best.
MOST_TRIED, BEST_TRIED = 5000, 10


def solution(subject: Subject) -> Document:
    table, tree, notation = subject.table, subject.tree, subject.notation
    grown = subject.pruning.unpruned if subject.pruning else tree
    how = [*settings_in_words(tree.settings_, table), *forced_in_words(tree.settings_)]
    return [
        Paragraph(tree_summary(tree)),
        *map(Remark, needs(table, tree)),
        Heading("The settings and the rows"),
        Paragraph(" ".join(how)),
        *subject.origin,
        *map(Remark, table.notes),
        *node_rows(table, tree.root_, max(MOST_ROWS, min(MOST_CELLS // len(table.names), 200))),
        Heading("The definitions"),
        *_definitions(tree, notation),
        Heading("The working"),
        *_Growth(table, grown, notation).working(),
        *(_pruning(subject.pruning) if subject.pruning else []),
        Heading("The tree"),
        *tree_listing(tree),
        Heading("The rules"),
        *rules_document(table, tree, range(MOST_RULES)),
        *first_of(MOST_RULES, n_rules(tree), "rules", "rules"),
    ]


class _Growth:
    def __init__(self, table: Table, tree: DecisionTree, notation: Notation) -> None:
        self.table, self.tree, self.notation = table, tree, notation
        self.room: float = MOST_TRIED

    def working(self) -> Document:
        nodes, n_nodes = self._top_levels(), self.tree.n_nodes_
        document: Document = []
        if len(nodes) < n_nodes:
            levels = count(max(node.depth for node in nodes) + 1, "level")
            covered = f"this covers {len(nodes)} of its {n_nodes:,} nodes, in the top {levels}"
            document.append(Paragraph(f"The tree is too big to work in full, so {covered}."))
        for node in nodes:
            document += self._step(node)
        return _said_once(document)

    def _top_levels(self) -> list[Node]:
        """As many whole levels as fit, and at least the root and the first of its children."""
        nodes = [self.tree.root_, *self.tree.root_.children[: MOST_STEPS - 1]]
        level = nodes[1:]
        while 0 < sum(node.n_children for node in level) <= MOST_STEPS - len(nodes):
            level = [*node.children for node in level]
            nodes += level
        return sorted(nodes, key=lambda node: node.index)

    def _step(self, node: Node) -> Document:
        tree, notation = self.tree, self.notation
        document: Document = [Heading(f"Step {node.index + 1:,}. {node_title(node)}", 3)]
        if node.weight:
            document.append(Paragraph(f"{counts_text(tree, node)}{self._row_numbers(node)}."))
        verdict = Paragraph(node_verdict(tree, node, notation))
        if node.attribute is None and node.stop not in ("zero_gain", "collapsed"):
            return [*document, verdict]
        most = MOST_ATTRIBUTES if tree.n_nodes_ <= MOST_STEPS else MOST_ATTRIBUTES_IF_BIG
        working, names = Working(tree, node, notation), best_candidates(node, most)
        document += working.impurity()
        for name in names:
            heading, *sums = working.of_split(weighed(node)[name])
            document += [heading, *self._tried(node, name), *sums]
        return [
            *document,
            *working.the_rest(len(names)),
            Heading("The candidates compared", 4),
            *candidates_grid(tree, node, notation),
            verdict,
            *(division(tree, node, node.attribute) if node.attribute else []),
        ]

    def _row_numbers(self, node: Node) -> str:
        if not node.index or node.n_rows > MOST_ROWS:
            return ""
        parts = zip(self.table.row_numbers[node.rows].tolist(), node.weights, strict=True)
        names = (f"{amount(weight)} of row {row}" if weight < 1 else row for row, weight in parts)
        return (
            f" ({'row' if node.n_rows == 1 else 'rows'} {listed(dict.fromkeys(names), MOST_ROWS)})"
        )

    def _tried(self, node: Node, attribute: str) -> Document:
        if not cut_text(weighed(node)[attribute]):
            return []
        tried = node.tried(attribute)
        if len(tried) < 2:
            return []
        # Each is worked out from the node's rows, and a grouping also lists its values.
        cost = (1 + node.n_rows / 1000) * (1 + sum(map(len, tried[0].groups or ())) / 100)
        most = len(tried) if cost * len(tried) <= self.room else BEST_TRIED
        by_gain = self.tree.criterion_.c45_rules and tried.thresholds is not None
        places = largest(
            np.where(tried.allowed, tried.gains if by_gain else tried.scores, -np.inf), most
        )
        self.room -= cost * len(places)
        grid = tried_grid(self.tree, node, attribute, tried, places, self.notation)
        best = f"These are the best {len(places)} of {len(tried):,}. The Tree tab lists them all."
        return [*grid, *[Remark(best)] * (len(places) < len(tried))]


def _pruning(pruning: Pruning) -> Document:
    document: Document = [Heading("The pruning"), *before_and_after(pruning)]
    for place in range(min(len(pruning.steps), MOST_STEPS)):
        document += [Heading(f"Pruning step {place + 1}", 3), *pruning_step(pruning, place)]
    if len(pruning.steps) > MOST_STEPS:
        first = f"These are the first {MOST_STEPS} of {len(pruning.steps):,} steps."
        document.append(Remark(f"{first} The Prune tab has them all."))
    return _said_once(document)


def _said_once(document: Document) -> Document:
    """A rule that every step would remark on is given only at the first."""
    first: dict[str, int] = {}
    return [
        block
        for place, block in enumerate(document)
        if not isinstance(block, Reminder) or first.setdefault(block.text, place) == place
    ]


def _definitions(tree: DecisionTree, notation: Notation) -> Document:
    rows, write, criterion = notation.rows, notation.write, tree.criterion_
    before, after, decrease, score = notation.symbols(criterion)
    share = rf"\frac{{|{rows}_i|}}{{|{rows}|}}"
    of_branch = before.format(T=f"{rows}_i").replace("(", "}(", 1)
    terms = "y is a row's number" if criterion.regression else "p is the share of them in a class"
    document: Document = [
        Paragraph(
            f"{rows} is the set of rows at a node, and {terms}. A test of an attribute "
            f"{notation.attribute} divides {rows} into {rows}₁, {rows}₂ and so on, one for each "
            f"branch. Each node takes the test with the highest {write(score)}. Figures are "
            "rounded only when they are printed."
        ),
        Formula(write(before), [f"= {criterion.formula}"]),
        Formula(write(after), [rf"= \sum {share} \times \text{{{of_branch}"]),
        Formula(f"{write(decrease)} = {write(before)} − {write(after)}", []),
    ]
    if criterion.per_split_info:
        split_info = write(notation.split_info)
        document += [
            Formula(split_info, [rf"= - \sum {share} \log_2 {share}"]),
            Formula(f"{write(score)} = {write(decrease)} / {split_info}", []),
        ]
    return document
