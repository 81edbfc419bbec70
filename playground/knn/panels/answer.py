"""The selected query: where it is, its answer, and the working."""

from collections.abc import Callable
from functools import partial

import streamlit as st

from playground.bridge.visit import workspace
from playground.document.blocks import Document
from playground.knn import edits
from playground.knn.lab import Answer, KnnLab
from playground.knn.panels.data import reading_notes
from playground.knn.words.answer import answer_document, plane_remarks
from playground.knn.words.working import working_document
from playground.panels import text
from playground.panels.widgets import button, choices, control

HOW_TO = "Click the plane to add a point. Drag a point or a star to move it."


def answer_panel(lab: KnnLab) -> None:
    show_answer(lab, answer_document)
    if not workspace().controls_hidden:
        _query_bar(lab)
    text.quiet(*plane_remarks(lab), lab.scene.about, "" if workspace().controls_hidden else HOW_TO)
    reading_notes()


def working_panel(lab: KnnLab) -> None:
    show_answer(lab, working_document)


def show_answer(lab: KnnLab, write: Callable[[KnnLab, Answer], Document]) -> None:
    if lab.fitted is None:
        text.plain("There are no points yet. Click on the plane to add some, or load a sample.")
    elif lab.answer is None:
        text.plain("To classify a point, pick Query and click on the plane, or type its place.")
    else:
        text.show("answer", write(lab, lab.answer))


def _query_bar(lab: KnnLab) -> None:
    history, scene = workspace().knn, lab.scene
    query = scene.query

    def type_in(typed: str, new: bool = False) -> None:
        history.edit(edits.type_query(history.now, typed, new))

    def select(chosen: int) -> None:
        history.set(selected=chosen)

    at = edits.query_text(scene)
    with st.container(horizontal=True, wrap=False, vertical_alignment="bottom", gap="xsmall"):
        if query and len(scene.queries) > 1:
            queries = {query.id: query.name for query in scene.queries}
            control(st.selectbox, "Query", "query", query.id, select, width=90, **choices(queries))
        names = ", ".join([*scene.used_names[:4], *["…"] * (len(scene.used) > 4)])
        label = text.label(f"{query.name if query else 'Query'} is at ({names})")
        control(st.text_input, label, "query at", at, type_in, placeholder="such as 0.7, 0.7")
        if query:
            tip = "A second query at the same place, to type over or drag."
            button("Copy", partial(type_in, at, new=True), help=tip)
            button("Remove", lambda: history.edit(edits.erase_query(history.now, query.id)))
