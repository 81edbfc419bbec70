"""Exercises on other scores and tests: Gini, the error rate, gain ratio and a threshold."""

from dataclasses import replace

import numpy as np

from mlcore import InputError
from mlcore.id3 import CRITERIA
from mlcore.id3.information import shares_of
from playground.document.blocks import Grid, Paragraph
from playground.document.words import listed
from playground.id3.words import division, node_rows, node_working
from playground.id3.words.grids import tried_grid
from playground.id3.words.phrases import cut_text, split_text
from playground.practice.draft import Draft
from playground.practice.exercise import Exercise
from playground.practice.marking import Amount, MultipleChoice, Slip
from playground.practice.nodes import (
    at_a_node,
    best_and_slips,
    counted,
    given,
    is_close_run,
    missing_remark,
    notation_of,
    where,
    whole_table,
)
from playground.practice.rounding import Step, on_paper, ratios_on_paper
from playground.practice.tables import table_lab, with_settings

NAMES = {"gini": "Gini index", "error": "error rate", "gain": "entropy"}
HOW = {
    "gini": "The Gini index is 1 minus the sum of the squared shares.",
    "error": "The error rate is 1 minus the largest share.",
}
FEWEST_THRESHOLDS = 3


def impurity(draft: Draft) -> Exercise:
    """Of a node's rows, or what a split leaves of it."""
    name, after = draft.plan.pick(["gini", "gini", "error"]), draft.plan.share() < 0.6
    lab = with_settings(table_lab(draft, range(7, 12)), criterion=name)
    lab, node = at_a_node(draft, lab, fewest_candidates=int(after))
    split = draft.plan.pick(list(node.candidates.values())) if after else None
    counts = split.counts[split.sizes > 0] if split else node.counts[None]
    weights, notation = shares_of(counts.sum(1)), notation_of(lab)
    by = {other: float(weights @ CRITERIA[other].impurity(counts)) for other in NAMES}
    symbols, asked = notation.symbols(lab.tree.criterion_), [split.attribute] if split else []
    symbol = notation.write(symbols.after if split else symbols.before, *asked)
    slips = [
        Slip("one minus", 1 - by[name], f"That is 1 minus the answer. {HOW[name]}"),
        *(
            Slip(NAMES[other], by[other], f"That is the {NAMES[other]}. {HOW[name]}", False)
            for other in NAMES
            if other != name
        ),
    ]
    if split:
        plain = "That is a plain average of the branches. Weigh each by its share of the rows."
        fall = f"That is how much the {NAMES[name]} falls. Give what is left after the split."
        slips += [
            Slip("unweighted average", float(CRITERIA[name].impurity(counts).mean()), plain),
            Slip("decrease", split.decrease, fall, major=False),
            Slip("before", node.impurity, "That is before the split.", major=False),
        ]
    else:
        slips += whole_table(node, lab.tree.root_.impurity)

    def by_hand(share: Step, square: Step, branch: Step, weight: Step, term: Step) -> float:
        p = share(shares_of(counts))
        kept = square(p**2).sum(1) if name == "gini" else p.max(1)
        return float(term(weight(weights) * branch(1 - kept)).sum())

    what = f"after a split on {split_text(split)}" if split else f"of {lab.table.target}"
    return Exercise(
        f"What is the {NAMES[name]} {what}{where(node)}?",
        given(lab, node, f"Work out {symbol}."),
        node_rows(lab.table, lab.tree.root_),
        Amount(symbol, by[name], on_paper(by_hand, 5), slips),
        lab,
        lambda: [
            counted(lab, node),
            *(division(lab.tree, node, split.attribute) if split else []),
            *node_working(lab.tree, node, notation, asked),
        ],
        awkward=by[name] == 0,
    )


def gain_ratio(draft: Draft) -> Exercise:
    lab = with_settings(table_lab(draft, range(7, 11)), criterion="gain_ratio")
    lab, node = at_a_node(draft, lab, fewest_candidates=1)
    split, notation = draft.plan.pick(list(node.candidates.values())), notation_of(lab)
    name = split.attribute
    symbol, gain, below = (
        notation.write(s, name) for s in (notation.gain_ratio, notation.gain, notation.split_info)
    )
    divide = f"Divide {gain} by {below}, the entropy of the branches' sizes."
    slips = [
        Slip("gain", split.gain, f"That is the gain itself. {divide}"),
        Slip(
            "class entropy",
            split.gain / node.info,
            f"That is divided by the entropy of the classes. {divide}",
        ),
        Slip("split information", split.split_info, f"That is {below}. {divide}", major=False),
    ]
    if split.gain > 0.001:
        upside_down = f"That is the ratio upside down. {divide}"
        slips.append(Slip("upside down", 1 / split.gain_ratio, upside_down, major=False))
    return Exercise(
        f"What is the gain ratio of {split_text(split)}{where(node)}?",
        given(lab, node, f"Work out {symbol}."),
        node_rows(lab.table, lab.tree.root_),
        Amount(symbol, split.gain_ratio, lambda: ratios_on_paper(split.counts), slips),
        lab,
        lambda: [
            counted(lab, node),
            *division(lab.tree, node, name),
            *node_working(lab.tree, node, notation, [name]),
        ],
    )


def threshold(draft: Draft) -> Exercise:
    lab = with_settings(table_lab(draft, range(7, 10), measured=True), working=True)
    root, notation = lab.tree.root_, notation_of(lab)
    if not (numeric := [name for name in lab.table.numeric if name in root.candidates]):
        raise InputError("This exercise needs a column of numbers that vary. Change the table.")
    name = draft.plan.pick(numeric)
    tried = root.tried(name)
    splits = {cut_text(split): split for split in tried}
    right, slips = best_and_slips(splits, notation)
    (rows,) = node_rows(lab.table, root)
    assert isinstance(rows, Grid)
    kept = [0, 1 + list(lab.table.X).index(name), -1]
    header, *cells = np.array([rows.header, *rows.rows], object)[:, kept].tolist()
    return Exercise(
        f"Which threshold of {name} has the highest gain?",
        [
            Paragraph(
                f"{lab.scene.about} The class is {lab.table.target}. A threshold lies midway "
                "between two neighbouring values, and divides the rows into ≤ and >."
            ),
            *missing_remark(root, [name]),
        ],
        [replace(rows, header=header, rows=cells)],
        MultipleChoice("The best threshold", right, slips, list(splits)),
        lab,
        lambda: [
            counted(lab, root),
            *tried_grid(lab.tree, root, name, tried, range(len(tried)), notation),
            *node_working(lab.tree, root, notation, [name]),
            Paragraph(f"The gain is highest at {listed(right)}."),
        ],
        awkward=is_close_run(splits.values()) + 2 * (len(splits) < FEWEST_THRESHOLDS),
    )
