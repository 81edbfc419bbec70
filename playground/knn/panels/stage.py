"""The picture, and the panel that stands beside it."""

from collections.abc import Callable
from dataclasses import dataclass

import streamlit as st

from playground.bridge.visit import workspace
from playground.knn.lab import KnnLab
from playground.knn.layouts import layout_of
from playground.knn.panels.answer import answer_panel, working_panel
from playground.knn.panels.evaluation import choose_k_panel, classify_panel, test_panel
from playground.knn.panels.export import export_panel
from playground.knn.panels.kdtree import kdtree_layers, kdtree_panel
from playground.knn.panels.plane import plane
from playground.knn.panels.points import points_panel
from playground.knn.panels.steps import step_shown, steps_panel
from playground.knn.words.picture import picture_warnings
from playground.knn.words.question import question_document
from playground.panels import text
from playground.panels.present import presenting, shows_controls
from playground.panels.site import reveal_button
from playground.panels.widgets import explained, grouped_tabs


def _picture(lab: KnnLab) -> None:
    plane(lab, editable=shows_controls(), step=step_shown(lab), switches=True)


def _cuts(lab: KnnLab) -> None:
    layers = kdtree_layers(lab)
    plane(lab, editable=shows_controls(), reveal=layers is None, layers=layers)


@dataclass(frozen=True)
class Tab:
    group: str
    title: str
    beside: Callable[[KnnLab], None]
    picture: Callable[[KnnLab], None] = _picture


PANELS = {
    "answer": Tab("Answer", "Answer", answer_panel),
    "steps": Tab("How", "Steps", steps_panel),
    "working": Tab("How", "Working", working_panel),
    "kd-tree": Tab("How", "kd-tree", kdtree_panel, _cuts),
    "choose-k": Tab("Evaluate", "Choose k", choose_k_panel),
    "test": Tab("Evaluate", "Test", test_panel),
    "classify": Tab("Evaluate", "Classify", classify_panel),
    "points": Tab("Data", "Points", points_panel),
    "export": Tab("Data", "Export", export_panel),
}
GROUPS = {
    panel.group: {name: other.title for name, other in PANELS.items() if other.group == panel.group}
    for panel in PANELS.values()
}


def knn_stage() -> None:
    space = workspace()
    lab = space.knn_lab()
    panel = PANELS["steps" if presenting() and lab.scene.panel == "answer" else lab.scene.panel]
    left, right = st.columns([4, 3])
    with left, st.container(key="picture"), explained():
        if space.answers_hidden:
            plane(lab, editable=shows_controls(), reveal=False)
        else:
            panel.picture(lab)
    with right, st.container(key="panel"):
        if space.answers_hidden:
            with st.container(key="scrolling"):
                text.show("question", question_document(lab))
            reveal_button()
            return
        if shows_controls():
            grouped_tabs("knn.panel", GROUPS)
        with st.container(key="scrolling"), explained():
            text.notice(*picture_warnings(lab, layout_of(lab)))
            panel.beside(lab)
