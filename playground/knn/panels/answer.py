"""The selected query's answer, and its working."""

from collections.abc import Callable

from playground.bridge.visit import workspace
from playground.document.blocks import Document
from playground.knn.lab import Answer, KnnLab
from playground.knn.layouts import layout_of
from playground.knn.panels.data import reading_notes
from playground.knn.panels.query import fits_one_box, query_controls
from playground.knn.words.answer import answer_document, brief_answer, neighbours_table
from playground.knn.words.picture import picture_remarks
from playground.knn.words.working import working_document
from playground.panels import text


def answer_panel(lab: KnnLab) -> None:
    # A query of many columns is entered above its neighbours, where it stays in view.
    is_split = not fits_one_box(lab.scene)
    show_answer(lab, brief_answer if is_split else answer_document)
    if not workspace().controls_hidden:
        query_controls(lab.scene)
    if is_split and lab.answer:
        text.show("neighbours", neighbours_table(lab.scene, lab.answer))
    text.quiet(*picture_remarks(lab, layout_of(lab)), lab.scene.about)
    reading_notes()


def working_panel(lab: KnnLab) -> None:
    show_answer(lab, working_document)


def show_answer(lab: KnnLab, write: Callable[[KnnLab, Answer], Document]) -> None:
    if lab.fitted is None:
        (text.refusal if len(lab.training) else text.plain)(lab.refusal)
    elif lab.answer is None:
        how = "pick Query and click on the plane, or " * lab.scene.has_numeric_axes
        text.plain(f"To ask about a point, {how}enter its values.")
    else:
        text.show("answer", write(lab, lab.answer))
