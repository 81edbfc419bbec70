"""The table as a grid to edit."""

import pandas as pd
import streamlit as st

from mlcore import write_csv
from playground.explain.id3.scores import unmet_needs
from playground.scene.tree import edits
from playground.scene.tree.grown import TreeLab
from playground.ui import reading, text
from playground.ui.grid import grid
from playground.ui.id3.controls import is_heavy, read_otherwise
from playground.ui.visit import workspace
from playground.ui.widgets import download, progress


def table_panel(lab: TreeLab) -> None:
    space, table = workspace(), lab.table

    def take(cells: pd.DataFrame) -> None:
        with progress("Reading the table", heavy=is_heavy()):
            edited = edits.with_cells(space.tree_lab(), cells.fillna(""))
            space.tree.edit(space.readable(edited))

    grid("cells", lambda: space.tree.now.source, lambda: table.cells, lab.n_lines, take)
    with st.container(horizontal=True, vertical_alignment="center", wrap=False):
        text.quiet("Edit a cell, type in the last row to add one, or tick rows and press Delete.")
        download("Download CSV", lambda: write_csv(table.cells), "table.csv", "text/csv")
    reading.notes(table, read_otherwise)
    text.notice(*unmet_needs(lab))
