"""What stands beside the plane."""

import streamlit as st

from playground.explain.knn.answer import question_document
from playground.scene.knn.fitted import KnnLab
from playground.ui import text
from playground.ui.knn.answer import answer_panel, working_panel
from playground.ui.knn.evaluation import choose_k_panel, test_panel
from playground.ui.knn.points import points_panel
from playground.ui.loading import keeping_notice
from playground.ui.site import reveal_button
from playground.ui.visit import workspace
from playground.ui.widgets import explained, tabs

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
