"""The table as a grid to edit."""

import pandas as pd
import streamlit as st

from mlcore import write_csv
from playground.bridge.visit import workspace
from playground.id3 import edits
from playground.id3.lab import ID3Lab
from playground.id3.panels.controls import is_heavy, read_otherwise
from playground.id3.words.scores import unmet_needs
from playground.panels import text
from playground.panels.widgets import download, progress
from playground.tables.panels import reading
from playground.tables.panels.grid import grid


def table_panel(lab: ID3Lab) -> None:
    space, table = workspace(), lab.table

    def take(cells: pd.DataFrame) -> None:
        with progress("Reading the table", heavy=is_heavy()):
            edited = edits.with_cells(space.id3_lab(), cells.fillna(""))
            space.id3.edit(space.readable(edited))

    grid("cells", lambda: space.id3.now.source, lambda: table.cells, lab.n_lines, take)
    with st.container(horizontal=True, vertical_alignment="center", wrap=False):
        text.quiet("Edit a cell, type in the last row to add one, or tick rows and press Delete.")
        download("Download CSV", lambda: write_csv(table.cells), "table.csv", "text/csv")
    reading.notes(table, read_otherwise)
    text.notice(*unmet_needs(lab))
