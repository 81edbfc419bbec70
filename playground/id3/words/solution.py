"""The whole worked solution for a table, in the order one would work it by hand."""

from mlcore.data.reading import Table
from mlcore.id3 import ID3Classifier, Node
from playground.document.blocks import Document, Formula, Heading, Paragraph, Remark
from playground.document.words import count, listed
from playground.id3.words.grids import candidates_grid, division, node_rows
from playground.id3.words.listings import _rest, rules_document, tree_listing
from playground.id3.words.notation import DEFAULT, Notation
from playground.id3.words.phrases import CRITERION_NAMES, counts_text
from playground.id3.words.summaries import needs, tree_summary
from playground.id3.words.verdicts import node_title, node_verdict
from playground.id3.words.working import MOST_ATTRIBUTES, node_working

MOST_STEPS = 60
MOST_ROWS = 50
MOST_ATTRIBUTES_IF_BIG = 3


def solution(table: Table, tree: ID3Classifier, notation: Notation = DEFAULT) -> Document:
    nodes = _top_levels(tree)
    document: Document = [
        Paragraph(tree_summary(tree)),
        *map(Remark, needs(table, tree)),
        Heading("The training rows"),
        *map(Remark, table.notes),
        *node_rows(table, tree.root_, MOST_ROWS),
        Heading("The definitions"),
        *_definitions(tree, notation),
        Heading("The working"),
    ]
    if len(nodes) < tree.n_nodes_:
        levels = count(max(node.depth for node in nodes) + 1, "level")
        covered = f"this covers {len(nodes)} of its {tree.n_nodes_:,} nodes, in the top {levels}"
        document.append(Paragraph(f"The tree is too big to work in full, so {covered}."))
    for node in nodes:
        document += _step(table, tree, node, notation)
    return [
        *document,
        Heading("The tree"),
        *tree_listing(tree),
        Heading("The rules"),
        *rules_document(table, tree, range(100)),
        *_rest(100, tree.n_leaves_, "rules"),
    ]


def _top_levels(tree: ID3Classifier) -> list[Node]:
    """As many whole levels as fit, and at least the root and the first of its children."""
    nodes, level = [tree.root_], [tree.root_]
    while level := [child for node in level for child in node.children]:
        if len(nodes) > 1 and len(nodes) + len(level) > MOST_STEPS:
            break
        nodes += level
    return sorted(nodes, key=lambda node: node.index)[:MOST_STEPS]


def _step(table: Table, tree: ID3Classifier, node: Node, notation: Notation) -> Document:
    rows = counts_text(tree, node).removeprefix("no rows")
    if node.index and 0 < node.n_rows <= MOST_ROWS:
        numbers = listed(dict.fromkeys(table.row_numbers[node.rows].tolist()), MOST_ROWS)
        rows += f" ({'row' if node.n_rows == 1 else 'rows'} {numbers})"
    document: Document = [Heading(f"Step {node.index + 1:,}. {node_title(node)}", 3)]
    if rows:
        document.append(Paragraph(f"{rows}."))
    verdict = Paragraph(node_verdict(tree, node, notation))
    if node.attribute is None and node.stop != "zero_gain":
        return [*document, verdict]
    most = MOST_ATTRIBUTES if tree.n_nodes_ <= MOST_STEPS else MOST_ATTRIBUTES_IF_BIG
    return [
        *document,
        *node_working(tree, node, notation, most=most),
        Heading("The candidates compared", 4),
        *candidates_grid(tree, node, notation),
        verdict,
        *(division(tree, node, node.attribute) if node.attribute else []),
    ]


def _definitions(tree: ID3Classifier, notation: Notation) -> Document:
    rows, write = notation.rows, notation.write
    share = rf"\frac{{|{rows}_i|}}{{|{rows}|}}"
    document: Document = [
        Paragraph(
            f"{rows} is the set of rows at a node, and p is the share of them in a class. An "
            f"attribute {notation.attribute} divides {rows} into {rows}₁, {rows}₂ and so on, one "
            f"for each branch. Each node splits on the highest {CRITERION_NAMES[tree.criterion]}. "
            "Information is in bits, and figures are rounded only when they are printed."
        )
    ]
    measures = [(notation.info, r"- \sum p \log_2 p", notation.remainder, notation.gain)]
    if tree.criterion == "gini":
        gini = notation.gini, r"1 - \sum p^2", notation.gini_remainder, notation.gini_decrease
        measures.append(gini)
    for before, formula, after, drop in measures:
        of_branch = before.format(T=f"{rows}_i").replace("(", "}(", 1)
        document += [
            Formula(write(before), [f"= {formula}"]),
            Formula(write(after), [rf"= \sum {share} \times \text{{{of_branch}"]),
            Formula(f"{write(drop)} = {write(before)} − {write(after)}", []),
        ]
    if tree.criterion == "gain_ratio":
        gain, split_info = write(notation.gain), write(notation.split_info)
        document += [
            Formula(split_info, [rf"= - \sum {share} \log_2 {share}"]),
            Formula(f"{write(notation.gain_ratio)} = {gain} / {split_info}", []),
        ]
    return document
