"""The ID3 exercises: an entropy, a gain, and the best split."""

import math
from collections.abc import Mapping

from mlcore import InputError
from mlcore.id3 import TIE, Node, Split
from playground.document.blocks import Document, Heading, Paragraph, Remark
from playground.document.words import listed
from playground.id3.lab import ID3Lab
from playground.id3.words import (
    NOTATIONS,
    candidates_grid,
    division,
    node_rows,
    node_verdict,
    node_working,
)
from playground.id3.words.notation import Notation
from playground.id3.words.phrases import counts_text, path_text, split_text
from playground.practice.exercise import Draft, Exercise
from playground.practice.marking import APART, Bits, Choice, Slip
from playground.practice.rounding import gains_on_paper, infos_on_paper
from playground.practice.tables import table_lab, with_settings

FEWEST_ROWS = 5
WEIGH = "Weigh each branch's entropy by its share of the rows."


def entropy(draft: Draft) -> Exercise:
    lab, node = _at_a_node(draft, table_lab(draft, range(7, 13)), fewest_candidates=0)
    notation = _notation(lab)
    symbol = notation.write(notation.info)
    sign = "Entropy is never negative: the sum of p log₂ p has a minus sign in front."
    slips = [*_other_logarithms(node.info), Slip("sign", -node.info, sign, major=False)]
    slips += _whole_table(node, lab.tree.root_.info)
    return Exercise(
        f"What is the entropy of {lab.table.target}{_where(node)}?",
        _given(lab, node, f"Work out {symbol}, in bits."),
        node_rows(lab.table, lab.tree.root_),
        Bits(f"{symbol}, in bits", node.info, lambda: infos_on_paper(node.counts), slips),
        lab,
        lambda: [_counted(lab, node), *node_working(lab.tree, node, notation, [])],
        awkward=node.info == 1,
    )


def gain(draft: Draft) -> Exercise:
    lab, node = _at_a_node(draft, table_lab(draft, range(7, 11)), fewest_candidates=1)
    split, notation = draft.plan.pick(list(node.candidates.values())), _notation(lab)
    name = split.attribute
    symbol, after = (notation.write(s, name) for s in (notation.gain, notation.remainder))
    before = notation.write(notation.info)
    subtract = f"The gain is {before} − {after}."
    slips = [
        *_other_logarithms(split.gain),
        Slip(
            "unweighted average",
            node.info - _plain_average(split),
            f"That is what a plain average of the branches gives. {WEIGH}",
        ),
        Slip("remainder", split.info, f"That is {after}, which the split leaves. {subtract}"),
        Slip("before", node.info, f"That is {before}, before the split. {subtract}", major=False),
        Slip("sign", -split.gain, f"A gain is never negative. {subtract}", major=False),
        *_whole_table(node, lab.tree.root_.gains[name]),
    ]
    return Exercise(
        f"What is the gain of {split_text(split)}{_where(node)}?",
        _given(lab, node, f"Work out {symbol}, in bits."),
        node_rows(lab.table, lab.tree.root_),
        Bits(f"{symbol}, in bits", split.gain, lambda: gains_on_paper(split.counts), slips),
        lab,
        lambda: [
            _counted(lab, node),
            *division(lab.tree, node, name),
            *node_working(lab.tree, node, notation, [name]),
        ],
    )


def split(draft: Draft) -> Exercise:
    lab, node = _at_a_node(draft, table_lab(draft, range(7, 10)), fewest_candidates=2)
    splits, notation = {split_text(s): s for s in node.candidates.values()}, _notation(lab)
    right = _highest({name: s.gain for name, s in splits.items()})
    after = notation.write(notation.remainder)
    plain = f"That one wins if the branches are averaged plainly. {WEIGH}"
    most_left = f"That one has the highest {after}, which is not the gain: it should be lowest."
    by_average = _highest({name: -_plain_average(s) for name, s in splits.items()})
    by_remainder = _highest({name: s.info for name, s in splits.items()})
    slips = [
        *(Slip("unweighted average", name, plain) for name in by_average),
        *(Slip("remainder", name, most_left) for name in by_remainder),
    ]
    best = splits[right[0]].gain
    return Exercise(
        f"Which attribute does ID3 choose{_where(node) or ' first'}?",
        _given(lab, node, f"Compare the gains of {listed(splits)}."),
        node_rows(lab.table, lab.tree.root_),
        Choice("The highest gain", right, slips, list(splits)),
        lab,
        lambda: [
            _counted(lab, node),
            *node_working(lab.tree, node, notation),
            Heading("The candidates compared", 4),
            *candidates_grid(lab.tree, node, notation),
            Paragraph(node_verdict(lab.tree, node, notation)),
        ],
        awkward=any(TIE < best - s.gain < APART / 2 for s in splits.values()),
    )


def _at_a_node(draft: Draft, lab: ID3Lab, fewest_candidates: int) -> tuple[ID3Lab, Node]:
    """Mostly the root, and sometimes a node below it that has enough rows."""
    nodes = [
        node
        for node in lab.tree.nodes()
        if node.depth <= 1 and node.info > 0 and (node.depth == 0 or node.n_rows >= FEWEST_ROWS)
        if len(node.candidates) >= fewest_candidates
    ]
    if not nodes:
        needed = "two attributes that vary" if fewest_candidates > 1 else "an attribute that varies"
        raise InputError(f"This exercise needs {needed}. Change the table, or the kind.")
    lower, node = draft.plan.share() < 0.4, draft.plan.pick(nodes[1:] or nodes)
    node = node if lower else nodes[0]
    return with_settings(lab, selected=node.index, working=True), node


def _notation(lab: ID3Lab) -> Notation:
    return NOTATIONS[lab.scene.notation]


def _where(node: Node) -> str:
    return f" where {path_text(node.conditions)}" if node.index else ""


def _given(lab: ID3Lab, node: Node, task: str) -> Document:
    rows = f"the rows{_where(node)}" if node.index else "all the rows"
    about = f"{lab.scene.about} The class is {lab.table.target}"
    gaps = any(c.value == "?" for split in node.candidates.values() for c in split.conditions)
    return [
        Paragraph(f"{about}, and {_notation(lab).rows} stands for {rows}. {task}"),
        *[Remark("A missing value, shown as ?, has a branch of its own.")] * gaps,
    ]


def _counted(lab: ID3Lab, node: Node) -> Paragraph:
    return Paragraph(f"{_notation(lab).rows} has {counts_text(lab.tree, node)}.")


def _other_logarithms(bits: float) -> list[Slip[float]]:
    advice = "That is what {} gives. Bits need base 2: log₂ x = {name} x / {name} 2."
    return [
        Slip("natural log", bits * math.log(2), advice.format("the natural logarithm", name="ln")),
        Slip("base 10", bits * math.log10(2), advice.format("base 10", name="log"), major=False),
    ]


def _whole_table(node: Node, bits: float) -> list[Slip[float]]:
    advice = f"That is for the whole table. Use only the rows{_where(node)}."
    return [Slip("whole table", bits, advice)] if node.index else []


def _plain_average(split: Split) -> float:
    return float(split.infos[split.sizes > 0].mean())


def _highest(scores: Mapping[str, float]) -> list[str]:
    return [name for name, score in scores.items() if score >= max(scores.values()) - TIE]
