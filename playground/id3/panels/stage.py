"""The tree, and what stands beside it."""

import streamlit as st

from playground.bridge.visit import workspace
from playground.id3 import new_rows
from playground.id3.lab import ID3Lab
from playground.id3.panels import held_out, pruning, windowing
from playground.id3.panels.classify import classify_panel
from playground.id3.panels.controls import current_lab, is_heavy
from playground.id3.panels.in_use import in_use_line
from playground.id3.panels.node import node_panel
from playground.id3.panels.picture import main_tree
from playground.id3.panels.table import table_panel
from playground.id3.panels.takeaway import export_panel, rules_panel
from playground.id3.words.question import question
from playground.panels import text
from playground.panels.site import reveal_button
from playground.panels.widgets import button, explained, progress, tabs
from playground.tables.panels.loading import keeping_notice


def _with_path(lab: ID3Lab) -> None:
    main_tree(lab, lit=[node.index for node in new_rows.trace(lab).nodes])


# Each panel's title, its picture, and what stands beside that.
PANELS = {
    "tree": ("Tree", main_tree, node_panel),
    "table": ("Edit table", main_tree, table_panel),
    "classify": ("Classify", _with_path, classify_panel),
    "rules": ("Rules", main_tree, rules_panel),
    "windowing": ("Windowing", windowing.windowing_picture, windowing.windowing_panel),
    "test": ("Test", held_out.test_picture, held_out.test_panel),
    "prune": ("Prune", pruning.prune_picture, pruning.prune_panel),
    "export": ("Export", lambda lab: main_tree(lab, png=True), export_panel),
}


def id3_stage() -> None:
    space, lab = workspace(), current_lab()
    if space.answers_hidden:
        _question(lab)
        return
    if not space.controls_hidden:
        _top_row()
    _, draw, describe = PANELS[lab.scene.panel]
    picture, beside = st.columns([3, 4] if lab.scene.panel == "table" else [4, 3])
    with picture, explained(), progress("Growing the tree", heavy=is_heavy()):
        draw(lab)
    with beside, st.container(key="beside"), explained():
        keeping_notice("id3")
        in_use_line(lab)
        with progress("Working it out", heavy=is_heavy()):
            describe(lab)


def _top_row() -> None:
    history = workspace().id3
    with st.container(horizontal=True, gap="small", vertical_alignment="center", key="top"):
        tabs("Panel", "id3.panel", {name: panel[0] for name, panel in PANELS.items()})
        button("Undo", history.undo, disabled=not history.past, type="tertiary")
        button("Redo", history.redo, disabled=not history.future, type="tertiary")


def _question(lab: ID3Lab) -> None:
    text.show("question", question(lab))
    reveal_button()
