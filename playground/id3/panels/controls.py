"""The table, and how the tree is grown from it."""

from functools import partial
from typing import Any

import streamlit as st

from mlcore import Table
from mlcore.data.samples import TABLES
from playground.bridge.visit import attempt, workspace
from playground.id3 import edits
from playground.id3.lab import ID3Lab
from playground.id3.words import NOTATIONS
from playground.panels import text
from playground.panels.widgets import choices, folded, menu, popover, progress, setting
from playground.tables.panels import loading, reading
from playground.tables.source import Source
from playground.work import keeping
from playground.work.panels import share_button

PAGE = "id3"
HEAVY_CELLS = 2000
TABLE_HELP = (
    "CSV, text, Excel, ODS, ARFF or Markdown: one row for each example, and a class column."
)
CRITERIA = {"gain": "Information gain", "gain_ratio": "Gain ratio", "gini": "Gini"}


def current_lab() -> ID3Lab:
    space = workspace()
    with progress("Reading the table", heavy=is_heavy()):
        return space.id3_lab()


def is_heavy() -> bool:
    space = workspace()
    table = space.memory.within("id3").peek("table", space.id3.now.source)
    return table is None or table.X.size > HEAVY_CELLS or space.id3.now.test_file is not None


def id3_controls() -> None:
    history = workspace().id3
    text.title(history.now.source.name)
    titles = {name: sample.title for name, sample in TABLES.items()}
    menu("Samples", titles, lambda name: history.load(edits.sample_scene(name)))
    with st.container(horizontal=True, wrap=False, gap="xsmall"):
        popover("Type", _new_table)
        loading.paste_box(PAGE, _take)
    loading.table_uploader(PAGE, _take, TABLE_HELP)
    table = current_lab().table
    reading.override("class", "target", table.options, table, read_otherwise)
    folded("Growing", _growing)
    folded(
        "Columns and reading",
        lambda: reading.all_controls("read", table.options, table, read_otherwise),
    )
    setting(
        st.selectbox,
        "Notation",
        "id3.notation",
        help="The same quantities, under your textbook's names.",
        **choices({name: notation.title for name, notation in NOTATIONS.items()}),
    )
    share_button("id3")


def shown_in_controls() -> object:
    scene = workspace().id3.now
    return scene.source, scene.criterion, scene.max_depth, scene.stop_at_zero_gain, scene.notation


def _take(source: Source, table: Table) -> None:
    space = workspace()
    if lost := keeping.as_it_was(space, source):
        space.id3.load(space.readable(lost))
    else:
        space.id3.load(space.readable(edits.with_table(space.id3.now, source), table))


def read_otherwise(**options: Any) -> None:
    space = workspace()
    scene = space.id3.now
    with progress("Reading the table", heavy=is_heavy()):
        reread = edits.regrown(scene, source=scene.source.read_with(**options))
        space.id3.edit(space.readable(reread))


def _new_table() -> None:
    def start() -> None:
        source = edits.typed_table(st.session_state["names"], st.session_state["first row"])
        loading.load(PAGE, source, _take)
        workspace().id3.set(panel="table")
        st.session_state["open Type"] = False

    with st.form("new table", border=False):
        st.text_input(
            "Column names, with the class last",
            key="names",
            placeholder="Sky, Wind, Sail",
            width=320,
        )
        st.text_input("The first row", key="first row", placeholder="Sunny, Weak, Yes", width=320)
        st.form_submit_button("Go on in the grid", on_click=attempt, args=(start,), type="primary")


def _growing() -> None:
    regrow = partial(setting, resets=edits.PLACES)
    regrow(
        st.radio,
        "Choose a split by",
        "id3.criterion",
        help="Gain ratio divides the gain by the entropy of the branch sizes. Gini is the "
        "decrease in impurity, 1 − Σ p².",
        **choices(CRITERIA),
    )
    regrow(
        st.number_input,
        "Depth limit",
        "id3.max_depth",
        min_value=0,
        placeholder="None",
        help="The most questions on the way to a leaf.",
    )
    regrow(
        st.toggle,
        "Stop at zero gain",
        "id3.stop_at_zero_gain",
        help="As Weka does. Such a tree cannot learn XOR.",
    )
