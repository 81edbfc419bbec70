"""The table, and how the tree is grown from it."""

from functools import partial
from typing import Any

import streamlit as st

from mlcore import Table
from mlcore.data.samples import TABLES
from playground.explain.id3 import NOTATIONS
from playground.scene import keeping
from playground.scene.tree import edits
from playground.scene.tree.grown import TreeLab
from playground.scene.tree.model import Source
from playground.ui import loading, reading, text
from playground.ui.sharing import share_button
from playground.ui.visit import attempt, workspace
from playground.ui.widgets import choices, folded, menu, popover, progress, setting

PAGE = "id3"
HEAVY_CELLS = 2000
TABLE_HELP = (
    "CSV, text, Excel, ODS, ARFF or Markdown: one row for each example, and a class column."
)
CRITERIA = {"gain": "Information gain", "gain_ratio": "Gain ratio", "gini": "Gini"}


def current_lab() -> TreeLab:
    space = workspace()
    with progress("Reading the table", heavy=is_heavy()):
        return space.tree_lab()


def is_heavy() -> bool:
    space = workspace()
    table = space.memory.within("tree").peek("table", space.tree.now.source)
    return table is None or table.X.size > HEAVY_CELLS or space.tree.now.test_file is not None


def id3_controls() -> None:
    history = workspace().tree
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
        "tree.notation",
        help="The same quantities, under your textbook's names.",
        **choices({name: notation.title for name, notation in NOTATIONS.items()}),
    )
    share_button("tree")


def shown_in_controls() -> object:
    scene = workspace().tree.now
    return scene.source, scene.criterion, scene.max_depth, scene.stop_at_zero_gain, scene.notation


def _take(source: Source, table: Table) -> None:
    space = workspace()
    if lost := keeping.as_it_was(space, source):
        space.tree.load(space.readable(lost))
    else:
        space.tree.load(space.readable(edits.with_table(space.tree.now, source), table))


def read_otherwise(**options: Any) -> None:
    space = workspace()
    scene = space.tree.now
    with progress("Reading the table", heavy=is_heavy()):
        reread = edits.regrown(scene, source=scene.source.read_with(**options))
        space.tree.edit(space.readable(reread))


def _new_table() -> None:
    def start() -> None:
        source = edits.typed_table(st.session_state["names"], st.session_state["first row"])
        loading.load(PAGE, source, _take)
        workspace().tree.set(panel="table")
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
        "tree.criterion",
        help="Gain ratio divides the gain by the entropy of the branch sizes. Gini is the "
        "decrease in impurity, 1 − Σ p².",
        **choices(CRITERIA),
    )
    regrow(
        st.number_input,
        "Depth limit",
        "tree.max_depth",
        min_value=0,
        placeholder="None",
        help="The most questions on the way to a leaf.",
    )
    regrow(
        st.toggle,
        "Stop at zero gain",
        "tree.stop_at_zero_gain",
        help="As Weka does. Such a tree cannot learn XOR.",
    )
