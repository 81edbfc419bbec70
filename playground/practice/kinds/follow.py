"""The exercise of following a new row down a tree."""

import math

from mlcore import InputError
from playground.document.blocks import Grid, Paragraph
from playground.document.words import as_typed
from playground.id3 import new_rows
from playground.id3.lab import ID3Lab
from playground.id3.words import trace_verdict
from playground.id3.words.phrases import condition_text
from playground.practice.dice import Dice
from playground.practice.draft import Draft
from playground.practice.exercise import Exercise
from playground.practice.marking import MultipleChoice, Slip
from playground.practice.tables import origin, table_lab, with_settings

MOST_NODES = 10
DEEPEST = 3


def follow(draft: Draft) -> Exercise:
    lab = table_lab(draft, range(9, 13), measured=True)
    tree, table = lab.tree, lab.table
    at_threshold = draft.plan.share() < 0.5 and bool(table.numeric)
    if tree.root_.is_leaf:
        raise InputError("This table's tree is a single leaf. Add rows that differ.")
    lab = with_settings(lab, row=_row_for_a_leaf(draft.dice, lab, at_threshold), panel="classify")
    row, trace = lab.scene.row, new_rows.trace(lab)
    common = "That is the most common class overall. Go down to a leaf, and take its class."
    # With a tie, no class is the most common.
    slips = [Slip("majority", tree.root_.label, common, False)] * (not tree.root_.majority_tied)
    for name, op, at in trace.nodes[-1].conditions:
        if op == "<=" and float(row[name]) == at:
            above = with_settings(lab, row=row | {name: repr(math.nextafter(float(at), math.inf))})
            advice = f"That is where > {row[name]} leads. A value at the threshold goes down ≤."
            slips = [Slip("threshold", new_rows.trace(above).label, advice)]
    steps = [
        [name, row[name], condition_text(condition)]
        for condition in trace.nodes[-1].conditions
        for name in [condition.attribute]
    ]
    too_large = tree.n_nodes_ > MOST_NODES or tree.depth_ > DEEPEST
    no_threshold = at_threshold and all(slip.name != "threshold" for slip in slips)
    faults = [len(steps) < 2, too_large, no_threshold, trace.nodes[-1].majority_tied]
    about = origin(draft, lab)
    return Exercise(
        "Which class does the tree give this new row?",
        [
            Paragraph(f"{about} The tree predicts {table.target}. The new row is:"),
            Grid(list(row), [list(row.values())]),
        ],
        [],
        MultipleChoice(table.target, [trace.label], slips, tree.classes_.tolist()),
        lab,
        lambda: [
            Grid(["Asks about", "The row has", "Branch"], steps),
            Paragraph(trace_verdict(trace)),
        ],
        awkward=sum(faults),
        tree=tree,
    )


def _row_for_a_leaf(dice: Dice, lab: ID3Lab, at_threshold: bool) -> dict[str, str]:
    """A row that reaches a leaf, with other rows' values wherever the path leaves them free."""
    rows = lab.table.X
    leaves = [node for node in lab.tree.nodes() if node.is_leaf and node.n_rows]
    deep = [node for node in leaves if node.depth > 1]
    under = [node for node in deep if at_threshold and any(c.op == "<=" for c in node.conditions)]
    leaf = dice.pick(under or deep or leaves)
    start, other = dice.pick(leaf.rows.tolist()), dice.between(0, len(rows) - 1)
    asked = {condition.attribute for condition in leaf.conditions}
    kept = {name: value for name, value in new_rows.as_text(rows, start).items() if name in asked}
    on_edge = {
        name: as_typed(at)
        for name, op, at in leaf.conditions
        if op == "<=" and isinstance(at, float)
    }
    return new_rows.as_text(rows, other) | kept | (on_edge if at_threshold else {})
