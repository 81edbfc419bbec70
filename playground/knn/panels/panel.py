"""What stands beside the plane."""

import streamlit as st

from playground.bridge.visit import workspace
from playground.knn.lab import KnnLab
from playground.knn.panels.answer import answer_panel, working_panel
from playground.knn.panels.evaluation import choose_k_panel, test_panel
from playground.knn.panels.points import points_panel
from playground.knn.words.answer import question_document
from playground.panels import text
from playground.panels.site import reveal_button
from playground.panels.widgets import explained, tabs
from playground.tables.panels.loading import keeping_notice

PANELS = {
    "answer": ("Answer", answer_panel),
    "working": ("Working", working_panel),
    "choose-k": ("Choose k", choose_k_panel),
    "test": ("Test", test_panel),
    "points": ("Points", points_panel),
}


def side_panel(lab: KnnLab) -> None:
    space = workspace()
    if space.answers_hidden:
        text.show("question", question_document(lab.scene))
        reveal_button()
        return
    if not space.controls_hidden:
        tabs("Panel", "knn.panel", {name: title for name, (title, _) in PANELS.items()})
    with st.container(key="scrolling"), explained():
        keeping_notice("knn")
        PANELS[lab.scene.panel][1](lab)
