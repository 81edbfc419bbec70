"""What a lesson's figure shows, in words and tables."""

import re
from collections.abc import Callable
from typing import Any

import numpy as np

from playground.document.blocks import Document, Formula, Grid, Heading, Listing, Paragraph, Remark
from playground.document.words import count, decimals, measure, percent
from playground.id3.lab import ID3Lab
from playground.id3.new_rows import trace
from playground.id3.words import (
    node_rows,
    node_title,
    node_verdict,
    pruning_verdict,
    trace_verdict,
    tree_summary,
    tree_text,
)
from playground.id3.words.phrases import counts_text
from playground.knn.lab import KnnLab
from playground.knn.words.accuracy import missed_points
from playground.knn.words.answer import answer_document, brief_answer, coordinates
from playground.knn.words.question import points_table
from playground.lessons.checking import Checked
from playground.lessons.measures import KNN, PRUNING
from playground.lessons.model import Lesson, Option
from playground.lessons.scenes import Lab, pruned, steps_taken
from playground.lessons.shares import IMPURITIES, Distribution


def paragraphs(text: str) -> list[str]:
    """A blank line starts a paragraph; other line breaks are only the file's."""
    return [" ".join(part.split()) for part in re.split(r"\n\s*\n", text.strip())]


def outcome(lesson: Lesson, predicted: Option | None) -> str:
    answer = f"“{lesson.right.text}”"
    if predicted is None:
        return f"The answer is {answer}."
    if predicted.right:
        return f"✓ You predicted it: {answer}."
    return f"✗ You predicted “{predicted.text}”. The answer is {answer}."


def readout(lesson: Lesson, lab: Lab) -> Document:
    """The figure's answer, as the control now stands."""
    return READOUTS[lesson.figure](lab)


def _query(lab: KnnLab) -> Document:
    assert lab.answer
    # With a numeric target the list is long, and the curve shows it.
    return (brief_answer if lab.scene.predicts_numbers else answer_document)(lab, lab.answer)


def _entropy(shares: Distribution) -> Document:
    return [Heading(f"Entropy: {decimals(shares.entropy)} bits"), Paragraph(_beside_even(shares))]


def _impurities(shares: Distribution) -> Document:
    fractions = [rf"\frac{{{m.count}}}{{{shares.total}}}" for m in shares.messages]
    return [
        Formula(c.measure, ["=", *c.written(fractions), f"= {decimals(float(c.impurity(counts)))}"])
        for c in IMPURITIES.values()
        for counts in [np.array(shares.counts)]
        if c.written
    ]


def _step(lab: ID3Lab) -> Document:
    if lab.scene.step == -1:
        return [Heading("The start"), Paragraph("All the rows are at the root.")]
    node = lab.node
    mixed = f"It is mixed, so it is divided by {node.attribute}."
    what = node_verdict(lab.tree, node) if node.is_leaf else mixed
    return [Heading(node_title(node)), Paragraph(f"It has {counts_text(lab.tree, node)}. {what}")]


def _errors(lab: KnnLab) -> Document:
    if lab.scene.predicts_numbers:
        return [Heading(f"Leave-one-out RMSE: {measure(KNN['rmse'].read(lab))}")]
    wrong = f"{KNN['errors'].read(lab):,} of {count(KNN['points'].read(lab), 'point')}"
    rings = " They are ringed." if lab.scene.mark_errors and KNN["errors"].read(lab) else ""
    return [
        Heading(f"Leave-one-out: {percent(KNN['accuracy'].read(lab))} right"),
        Paragraph(f"The other points' vote gets {wrong} wrong.{rings}"),
    ]


def _pruning(lab: ID3Lab) -> Document:
    nodes, accuracy = (PRUNING[name].read(lab) for name in ("nodes", "accuracy"))
    return [
        Heading(f"Held out: {percent(accuracy)} right"),
        Paragraph(f"The tree has {count(nodes, 'node')}."),
    ]


READOUTS: dict[str, Callable[[Any], Document]] = {
    "neighbours": _query,
    "regions": _errors,
    "columns": lambda lab: brief_answer(lab, lab.answer),
    "shares": _entropy,
    "impurity": _impurities,
    "path": lambda lab: [Paragraph(trace_verdict(trace(lab)))],
    "growth": _step,
    "tree": lambda lab: [Paragraph(tree_summary(lab.tree))],
    "pruning": _pruning,
}


def pruning_step(lab: ID3Lab) -> str:
    taken = steps_taken(lab)
    return pruning_verdict(lab.pruning(), taken - 1) if taken else "Nothing is pruned yet."


def _beside_even(shares: Distribution) -> str:
    n = len(shares.messages)
    if n == 1:
        return "The one message is certain, so it tells you nothing."
    return f"The most for {n} messages is −log₂(1/{n}) = {decimals(shares.even)}."


def shares_working(shares: Distribution, revealed: bool) -> Document:
    fractions = [f"{message.count}/{shares.total}" for message in shares.messages]
    rows = [
        [message.name, fraction, decimals(message.bits)]
        for message, fraction in zip(shares.messages, fractions, strict=True)
    ]
    terms = [
        rf"{'+' if place else '='} \frac{{{m.count}}}{{{shares.total}}} \times {decimals(m.bits)}"
        for place, m in enumerate(shares.messages)
    ]
    total = Formula("I(P)", [*terms, f"= {decimals(shares.entropy)}"])
    working: Document = [total, Remark("The sum is worked before the bits are rounded.")]
    return [Grid(["Message", "Share p", "Bits, −log₂ p"], rows), *working * revealed]


def in_text(checked: Checked, lab: KnnLab | ID3Lab, revealed: bool) -> Document:
    """All that the pictures show, for a reader who cannot see them."""
    curves = _curves_table(checked) if revealed else []
    if isinstance(lab, ID3Lab):
        tree = pruned(lab)[0] if checked.lesson.figure == "pruning" else lab.tree
        if checked.lesson.figure == "growth" and not revealed:
            return node_rows(lab.table, tree.root_)
        return [*curves, Listing(tree_text(tree)), *node_rows(lab.table, tree.root_)]
    scene = lab.scene
    queries = [Remark(f"{query.name} is at ({coordinates(query.at)}).") for query in scene.queries]
    missed = [Remark(missed_points(lab))] if revealed and scene.mark_errors else []
    return [*curves, *queries, *missed, points_table(scene)]


def _curves_table(checked: Checked) -> Document:
    control = checked.lesson.control
    columns = [[reading.shown for reading in curve] for curve in checked.curves.values()]
    rows = list(zip(control.titles.values(), *columns, strict=True))
    return [Grid([control.label, *checked.curves], rows)] if columns else []
