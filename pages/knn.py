"""Click points onto a plane, and watch the regions and the neighbours follow."""

import streamlit as st

from playground.bridge.visit import workspace
from playground.knn.panels.controls import knn_controls, shown_in_controls
from playground.knn.panels.panel import side_panel
from playground.knn.panels.plane import plane
from playground.panels import site


def stage() -> None:
    space = workspace()
    lab = space.knn_lab()
    picture, beside = st.columns([4, 3])
    with picture, st.container(key="picture"):
        plane(lab, editable=not space.controls_hidden, reveal=not space.answers_hidden)
    with beside, st.container(key="panel"):
        side_panel(lab)


site.start("knn")
site.layout(knn_controls, stage, shown_in_controls)
