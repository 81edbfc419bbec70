"""Where the table comes from, and the table as a grid to edit."""

import pandas as pd

from mlcore.data.samples import TABLES
from playground.bridge.visit import workspace
from playground.id3 import edits
from playground.id3.lab import ID3Lab
from playground.id3.words.scores import unmet_needs
from playground.panels import text
from playground.tables.grid import Markings
from playground.tables.panels import columns, gallery, loading
from playground.tables.panels.grid import table_editor

PAGE = "id3"


def data_controls() -> None:
    history = workspace().id3
    text.title(history.now.title)
    gallery.sample_picker(
        {name: sample.title for name, sample in TABLES.items()},
        edits.sample_thumbnail,
        lambda name: history.load(edits.with_sample(history.now, name), "app"),
    )
    with loading.side_by_side():
        loading.type_box(PAGE, "table", "Sky, Wind, Sail")
        loading.paste_box(PAGE)
    loading.table_uploader(PAGE)
    columns.column_control(PAGE, "class", "target")


def table_panel(lab: ID3Lab) -> None:
    table = lab.table
    labels, classes = pd.factorize(table.y.astype("str"), sort=True)
    names = [] if table.predicts_numbers else list(classes)
    table_editor(PAGE, Markings(names, table.row_numbers - 1, labels, table.strays))
    columns.table_notes(PAGE, table)
    if len(table.y):
        text.notice(*unmet_needs(lab))
