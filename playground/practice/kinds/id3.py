"""The ID3 exercises: an entropy, a gain, and the best split."""

import math

from playground.document.blocks import Heading, Paragraph
from playground.document.words import listed
from playground.id3.words import (
    candidates_grid,
    division,
    node_rows,
    node_verdict,
    node_working,
)
from playground.id3.words.phrases import split_text
from playground.practice.draft import Draft
from playground.practice.exercise import Exercise
from playground.practice.marking import Amount, MultipleChoice, Slip
from playground.practice.nodes import (
    WEIGH,
    at_a_node,
    best_and_slips,
    counted,
    given,
    is_close_run,
    notation_of,
    plain_average,
    where,
    whole_table,
)
from playground.practice.rounding import gains_on_paper, infos_on_paper
from playground.practice.tables import table_lab


def entropy(draft: Draft) -> Exercise:
    lab, node = at_a_node(draft, table_lab(draft, range(7, 13)), fewest_candidates=0)
    notation = notation_of(lab)
    symbol = notation.write(notation.info)
    sign = "Entropy is never negative: the sum of p log₂ p has a minus sign in front."
    slips = [*_other_logarithms(node.info), Slip("sign", -node.info, sign, major=False)]
    slips += whole_table(node, lab.tree.root_.info)
    return Exercise(
        f"What is the entropy of {lab.table.target}{where(node)}?",
        given(lab, node, f"Work out {symbol}, in bits."),
        node_rows(lab.table, lab.tree.root_),
        Amount(f"{symbol}, in bits", node.info, lambda: infos_on_paper(node.counts), slips, "bits"),
        lab,
        lambda: [counted(lab, node), *node_working(lab.tree, node, notation, [])],
        awkward=node.info == 1,
    )


def gain(draft: Draft) -> Exercise:
    lab, node = at_a_node(draft, table_lab(draft, range(7, 11)), fewest_candidates=1)
    split, notation = draft.plan.pick(list(node.candidates.values())), notation_of(lab)
    name = split.attribute
    symbol, after = (notation.write(s, name) for s in (notation.gain, notation.remainder))
    before = notation.write(notation.info)
    subtract = f"The gain is {before} − {after}."
    slips = [
        *_other_logarithms(split.gain),
        Slip(
            "unweighted average",
            node.info - plain_average(split),
            f"That is what a plain average of the branches gives. {WEIGH}",
        ),
        Slip("remainder", split.info, f"That is {after}, which the split leaves. {subtract}"),
        Slip("before", node.info, f"That is {before}, before the split. {subtract}", major=False),
        Slip("sign", -split.gain, f"A gain is never negative. {subtract}", major=False),
        *whole_table(node, lab.tree.root_.gains[name]),
    ]
    return Exercise(
        f"What is the gain of {split_text(split)}{where(node)}?",
        given(lab, node, f"Work out {symbol}, in bits."),
        node_rows(lab.table, lab.tree.root_),
        Amount(
            f"{symbol}, in bits", split.gain, lambda: gains_on_paper(split.counts), slips, "bits"
        ),
        lab,
        lambda: [
            counted(lab, node),
            *division(lab.tree, node, name),
            *node_working(lab.tree, node, notation, [name]),
        ],
    )


def split(draft: Draft) -> Exercise:
    lab, node = at_a_node(draft, table_lab(draft, range(7, 10)), fewest_candidates=2)
    splits, notation = {split_text(s): s for s in node.candidates.values()}, notation_of(lab)
    right, slips = best_and_slips(splits, notation)
    return Exercise(
        f"Which attribute does ID3 choose{where(node) or ' first'}?",
        given(lab, node, f"Compare the gains of {listed(splits)}."),
        node_rows(lab.table, lab.tree.root_),
        MultipleChoice("The highest gain", right, slips, list(splits)),
        lab,
        lambda: [
            counted(lab, node),
            *node_working(lab.tree, node, notation),
            Heading("The candidates compared", 4),
            *candidates_grid(lab.tree, node, notation),
            Paragraph(node_verdict(lab.tree, node, notation)),
        ],
        awkward=is_close_run(splits.values()),
    )


def _other_logarithms(bits: float) -> list[Slip[float]]:
    advice = "That is what {} gives. Bits need base 2: log₂ x = {name} x / {name} 2."
    return [
        Slip("natural log", bits * math.log(2), advice.format("the natural logarithm", name="ln")),
        Slip("base 10", bits * math.log10(2), advice.format("base 10", name="log"), major=False),
    ]
