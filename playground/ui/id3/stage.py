"""The tree, and what stands beside it."""

import streamlit as st

from playground.explain.document import Heading
from playground.explain.id3 import node_rows
from playground.scene.tree import new_rows
from playground.scene.tree.grown import TreeLab
from playground.ui import text
from playground.ui.id3 import held_out, windowing
from playground.ui.id3.classify import classify_panel
from playground.ui.id3.controls import current_lab, is_heavy
from playground.ui.id3.node import node_panel
from playground.ui.id3.picture import main_tree
from playground.ui.id3.table import table_panel
from playground.ui.id3.takeaway import export_panel, rules_panel
from playground.ui.loading import keeping_notice
from playground.ui.site import reveal_button
from playground.ui.visit import workspace
from playground.ui.widgets import button, explained, progress, tabs


def _with_path(lab: TreeLab) -> None:
    main_tree(lab, lit=[node.index for node in new_rows.trace(lab).nodes])


# Each panel's title, its picture, and what stands beside that.
PANELS = {
    "tree": ("Tree", main_tree, node_panel),
    "table": ("Edit table", main_tree, table_panel),
    "classify": ("Classify", _with_path, classify_panel),
    "rules": ("Rules", main_tree, rules_panel),
    "windowing": ("Windowing", windowing.windowing_picture, windowing.windowing_panel),
    "test": ("Test", held_out.test_picture, held_out.test_panel),
    "prune": ("Prune", held_out.prune_picture, held_out.prune_panel),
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
        keeping_notice("tree")
        with progress("Working it out", heavy=is_heavy()):
            describe(lab)


def _top_row() -> None:
    history = workspace().tree
    with st.container(horizontal=True, gap="small", vertical_alignment="center", key="top"):
        tabs("Panel", "tree.panel", {name: panel[0] for name, panel in PANELS.items()})
        button("Undo", history.undo, disabled=not history.past, type="tertiary")
        button("Redo", history.redo, disabled=not history.future, type="tertiary")


def _question(lab: TreeLab) -> None:
    question = Heading(f"Which tree does ID3 grow to predict {lab.table.target}?")
    text.show("question", [question, *node_rows(lab.table, lab.tree.root_)])
    reveal_button()
