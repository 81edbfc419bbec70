"""Each kind of figure, before and after the student has predicted."""

from collections.abc import Callable
from typing import Any

from playground.bridge.component import chart
from playground.document.blocks import Paragraph
from playground.id3.lab import ID3Lab
from playground.id3.new_rows import trace
from playground.id3.panels.picture import other_tree
from playground.id3.words import candidates_grid, node_rows
from playground.knn.lab import KnnLab
from playground.knn.layouts import layout_of
from playground.knn.panels.plane import plane
from playground.knn.words.answer import MOST_NAMED, coordinates
from playground.knn.words.picture import picture_remarks
from playground.knn.words.question import points_table
from playground.knn.words.working import column_parts
from playground.lessons import readouts
from playground.lessons.figures import impurity_figure, shares_figure
from playground.lessons.model import Lesson
from playground.lessons.scenes import pruned
from playground.lessons.shares import Distribution
from playground.panels import text


def _plane(lesson: Lesson, lab: KnnLab, revealed: bool) -> None:
    # The question is about the query where it is, so it moves only afterwards.
    to = "lessons" if revealed and lab.scene.queries else None
    plane(lab, to=to, editable=False, reveal=revealed)
    if lab.scene.queries:
        text.quiet(*picture_remarks(lab, layout_of(lab)))


def _columns(lesson: Lesson, lab: KnnLab, revealed: bool) -> None:
    scene, answer = lab.scene, lab.answer
    assert answer
    asked = Paragraph(f"{answer.query.name} is ({coordinates(answer.query.at)}).")
    parts = column_parts(scene, answer, *lab.nearest(answer, MOST_NAMED)) if revealed else []
    text.show("rows", parts or [asked, points_table(scene)])


def _shares(lesson: Lesson, shares: Distribution, revealed: bool) -> None:
    label = "A bar for each message, as wide as its share and as tall as its bits"
    chart("shares", shares_figure(shares, revealed), label)
    text.show("working", readouts.shares_working(shares, revealed))


def _impurity(lesson: Lesson, shares: Distribution, revealed: bool) -> None:
    first = next(iter(lesson.control.titles.values()))
    label = f"How mixed two classes are, against the share of {first}"
    chart("impurity", impurity_figure(shares, first, revealed), label)


def _path(lesson: Lesson, lab: ID3Lab, revealed: bool) -> None:
    lit = {node.index: weight for node, weight in trace(lab).visits} if revealed else None
    other_tree("lesson-tree", lab.tree, lit=lit)


def _growth(lesson: Lesson, lab: ID3Lab, revealed: bool) -> None:
    selected = lab.node.index if revealed else None
    other_tree("lesson-tree", lab.tree, step=lab.scene.step, selected=selected)


def _root(lesson: Lesson, lab: ID3Lab, revealed: bool) -> None:
    if revealed:
        other_tree("lesson-tree", lab.tree, short=True)
        text.show("candidates", candidates_grid(lab.tree, lab.tree.root_))
    else:
        text.show("rows", node_rows(lab.table, lab.tree.root_))


def _pruning(lesson: Lesson, lab: ID3Lab, revealed: bool) -> None:
    tree, weighed = pruned(lab)
    other_tree("lesson-tree", tree, selected=weighed)
    text.quiet(readouts.pruning_step(lab) if revealed else "")


PICTURES: dict[str, Callable[[Lesson, Any, bool], None]] = {
    "neighbours": _plane,
    "regions": _plane,
    "columns": _columns,
    "shares": _shares,
    "impurity": _impurity,
    "path": _path,
    "growth": _growth,
    "tree": _root,
    "pruning": _pruning,
}
