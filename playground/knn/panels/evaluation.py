"""Choosing k, and testing on points that the classifier has not seen."""

import streamlit as st

from playground.bridge.component import chart
from playground.knn.figures.accuracy import accuracy_figure
from playground.knn.lab import KnnLab
from playground.knn.panels.plane import is_heavy
from playground.knn.words.accuracy import curve_summary, curve_table, missed_points, test_report
from playground.panels import text
from playground.panels.widgets import folded, progress, setting


def choose_k_panel(lab: KnnLab) -> None:
    with progress("Trying every k", heavy=is_heavy(lab)):
        curve = lab.accuracy_by_k()
    text.show("best-k", curve_summary(curve, lab.scene.settings.k))
    pick = {"to": "knn", "field": "k", "least": 1, "most": int(curve.k[-1])}
    chart("accuracy", accuracy_figure(curve, lab.scene.settings.k), "Accuracy against k", pick)
    text.quiet("Click the curve to set k.")
    setting(
        st.toggle,
        "Ring the points that leave-one-out gets wrong",
        "knn.mark_errors",
        help="Leave-one-out classifies each point from all the others.",
    )
    if lab.scene.mark_errors:
        text.plain(missed_points(lab))
    folded("As a table", lambda: text.show("curve", curve_table(curve)))


def test_panel(lab: KnnLab) -> None:
    with st.container(horizontal=True, wrap=False):
        setting(
            st.slider,
            "Points held out for testing",
            "knn.test_percent",
            min_value=0,
            max_value=90,
            step=5,
            format="%d%%",
            help="The same share of each class. They take no part in votes or in scaling.",
        )
        setting(
            st.number_input,
            "Seed",
            "knn.test_seed",
            min_value=0,
            max_value=999_999,
            width=130,
        )
    text.show("test", test_report(lab))
