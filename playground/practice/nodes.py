"""What the exercises at one node of a tree have in common."""

from collections.abc import Collection, Mapping

from mlcore import InputError
from mlcore.id3 import TIE, Node, Split
from playground.document.blocks import Document, Paragraph, Remark
from playground.id3.lab import ID3Lab
from playground.id3.words import (
    NOTATIONS,
)
from playground.id3.words.notation import Notation
from playground.id3.words.phrases import counts_text, path_text
from playground.practice.draft import Draft
from playground.practice.marking import APART, Slip
from playground.practice.tables import with_settings

FEWEST_ROWS = 5
WEIGH = "Weigh each branch's entropy by its share of the rows."


def at_a_node(draft: Draft, lab: ID3Lab, fewest_candidates: int) -> tuple[ID3Lab, Node]:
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


def notation_of(lab: ID3Lab) -> Notation:
    return NOTATIONS[lab.scene.notation]


def where(node: Node) -> str:
    return f" where {path_text(node.conditions)}" if node.index else ""


def given(lab: ID3Lab, node: Node, task: str) -> Document:
    rows = f"the rows{where(node)}" if node.index else "all the rows"
    about = f"{lab.scene.about} The class is {lab.table.target}"
    return [
        Paragraph(f"{about}, and {notation_of(lab).rows} stands for {rows}. {task}"),
        *missing_remark(node),
    ]


def missing_remark(node: Node, attributes: Collection[str] = ()) -> Document:
    splits = [node.candidates[name] for name in attributes or node.candidates]
    gaps = any(c.value == "?" for split in splits for c in split.conditions)
    return [Remark("A missing value, shown as ?, has a branch of its own.")] * gaps


def counted(lab: ID3Lab, node: Node) -> Paragraph:
    return Paragraph(f"{notation_of(lab).rows} has {counts_text(lab.tree, node)}.")


def whole_table(node: Node, answer: float) -> list[Slip[float]]:
    advice = f"That is for the whole table. Use only the rows{where(node)}."
    return [Slip("whole table", answer, advice)] if node.index else []


def best_and_slips(
    splits: Mapping[str, Split], notation: Notation
) -> tuple[list[str], list[Slip[str]]]:
    """The names of the splits with the highest gain, and of those that a slip would take."""
    after = notation.write(notation.remainder)
    plain = f"That one wins if the branches are averaged plainly. {WEIGH}"
    most_left = f"That one has the highest {after}, which is not the gain: it should be lowest."
    by_average = _highest({name: -plain_average(s) for name, s in splits.items()})
    by_remainder = _highest({name: s.info for name, s in splits.items()})
    return _highest({name: s.gain for name, s in splits.items()}), [
        *(Slip("unweighted average", name, plain) for name in by_average),
        *(Slip("remainder", name, most_left) for name in by_remainder),
    ]


def is_close_run(splits: Collection[Split]) -> bool:
    """Whether rounding by hand could put another split first."""
    best = max(split.gain for split in splits)
    return any(TIE < best - split.gain < APART / 2 for split in splits)


def plain_average(split: Split) -> float:
    return float(split.infos[split.sizes > 0].mean())


def _highest(scores: Mapping[str, float]) -> list[str]:
    return [name for name, score in scores.items() if score >= max(scores.values()) - TIE]
