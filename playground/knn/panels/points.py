"""The points as a table to edit, and the classes' names."""

from functools import partial

import pandas as pd
import streamlit as st

from mlcore import write_csv
from playground.bridge.visit import workspace
from playground.knn import edits, tables
from playground.knn.lab import KnnLab
from playground.panels import text
from playground.panels.widgets import control, download, popover
from playground.tables.panels.grid import grid


def points_panel(lab: KnnLab) -> None:
    space = workspace()
    history = space.knn

    def take(frame: pd.DataFrame) -> None:
        history.edit(tables.with_points_from(history.now, frame, space.limits))

    def frame() -> pd.DataFrame:
        return tables.points_frame(history.now)

    def shown() -> object:
        return history.now.points, history.now.classes

    with st.container(horizontal=True):
        popover("Rename classes", _class_names, width="content")
        download("Download CSV", lambda: write_csv(frame()), "points.csv", "text/csv")
    grid("points", shown, frame, len(lab.scene.points), take)
    text.quiet("Add a point in the last row: it appears once it has its numbers and a class.")


def _class_names() -> None:
    history = workspace().knn

    def rename(label: int, name: str) -> None:
        history.edit(edits.rename_class(history.now, label, name))

    for label, name in enumerate(history.now.classes):
        key = f"Class {label + 1}"
        control(st.text_input, key, key, name, partial(rename, label), max_chars=200)
