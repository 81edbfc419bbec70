"""The worked solution and the picture, as files."""

from functools import partial

import streamlit as st

from playground.knn.exports import EXPORTS
from playground.knn.lab import KnnLab
from playground.panels import text
from playground.panels.widgets import download


def export_panel(lab: KnnLab) -> None:
    for export in EXPORTS.values():
        if export.title and (lab.answers or not export.needs_a_query):
            name, write = f"neighbours{export.suffix}", partial(export.write, lab)
            download(export.title, write, name, export.mime, width=300)
    st.button("Picture (PNG)", key="png", width=300)  # static/png.js hears it
    text.quiet(
        "The worked solution covers every query."
        if lab.answers
        else lab.refusal or "Place a query to get a worked solution."
    )
