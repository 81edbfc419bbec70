"""A plane, and work that never ends while k is 7."""

import itertools
import sys
from pathlib import Path

import streamlit as st

sys.path.insert(0, str(Path(__file__).parents[2]))

from mlcore.progress import report
from playground.bridge.visit import workspace
from playground.knn.panels.plane import plane
from playground.panels import site
from playground.panels.widgets import button, explained, progress


def for_ever():
    with progress("Counting to the end"):
        for n in itertools.count(1):
            report(1 - 1 / n**0.1)


def stage():
    space = workspace()
    with st.container(horizontal=True):
        button("Something else", lambda: None)
        button("Lower k", lambda: space.knn.set(k=1))
        button("Act for ever", for_ever)
        st.text(f"Counting with {len(space.knn.now.points)} points")
    with st.container(width=400):
        plane(space.knn_lab())
    with explained():
        if space.knn.now.settings.k == 7:
            space.memory.get("count", space.knn.now, for_ever)
        st.text("Counted.")


st.session_state["navigation"] = True
site.start("knn")
site.live(stage)
