"""The exercise of growing a whole tree."""

from mlcore import InputError
from playground.document.blocks import Document, Heading, Paragraph, Remark
from playground.id3.lab import ID3Lab
from playground.id3.words import candidates_grid, node_rows, node_verdict
from playground.id3.words.phrases import counts_text
from playground.practice.draft import Draft
from playground.practice.exercise import Exercise
from playground.practice.growing import Growing, place_of
from playground.practice.nodes import is_close_run, missing_remark, notation_of
from playground.practice.tables import table_lab

MOST_NODES = 10


def build(draft: Draft) -> Exercise:
    lab = table_lab(draft, range(7, 10))
    tree = lab.tree
    if tree.root_.is_leaf:
        raise InputError("This table's tree is a single leaf. Add rows that differ.")
    tests = [node for node in tree.nodes() if not node.is_leaf]
    close = any(is_close_run(node.candidates.values()) for node in tests)
    numbers = "A number is split in two, at the midpoint with the highest gain."
    return Exercise(
        "Build the tree that ID3 grows.",
        [
            Paragraph(
                f"{lab.scene.about} The class is {lab.table.target}. Split on the highest gain, "
                "until a node has one class or no attribute divides its rows."
            ),
            *[Remark(numbers)] * bool(lab.table.numeric),
            *missing_remark(tree.root_),
        ],
        node_rows(lab.table, tree.root_),
        Growing(lab),
        lab,
        lambda: _working(lab),
        awkward=close + 2 * (len(tests) < 2) + (tree.n_nodes_ > MOST_NODES),
    )


def _working(lab: ID3Lab) -> Document:
    tree, notation = lab.tree, notation_of(lab)
    return [
        block
        for node in tree.nodes()
        for block in (
            Heading(f"{place_of(node)}, with {counts_text(tree, node)}", 4),
            *([] if node.is_leaf else candidates_grid(tree, node, notation)),
            Paragraph(node_verdict(tree, node, notation)),
        )
    ]
