"""The tree, and what stands beside it."""

from collections.abc import Callable
from typing import NamedTuple

import streamlit as st

from playground.bridge.visit import workspace
from playground.document.blocks import Document, Heading, Paragraph
from playground.id3 import new_rows, words
from playground.id3.lab import ID3Lab
from playground.id3.panels import held_out, pruning, windowing
from playground.id3.panels.classify import classify_panel
from playground.id3.panels.controls import current_lab
from playground.id3.panels.in_use import in_use_line
from playground.id3.panels.node import node_panel
from playground.id3.panels.picture import growing_tree, questioned_tree, tree_in_use
from playground.id3.panels.table import table_panel
from playground.id3.panels.takeaway import export_panel, rules_panel
from playground.id3.words.question import question
from playground.panels import text
from playground.panels.present import presenting, shows_controls
from playground.panels.site import reveal_button
from playground.panels.widgets import button, explained, grouped_tabs, progress


class Tab(NamedTuple):
    group: str
    title: str
    picture: Callable[[ID3Lab], None]
    beside: Callable[[ID3Lab], None]


def _with_path(lab: ID3Lab) -> None:
    tree_in_use(lab, lit={node.index: share for node, share in new_rows.trace(lab).visits})


TABS = {
    "tree": Tab("Grow", "Tree", growing_tree, node_panel),
    "windowing": Tab("Grow", "Windowing", windowing.windowing_picture, windowing.windowing_panel),
    "table": Tab("Edit table", "Edit table", tree_in_use, table_panel),
    "test": Tab("Test and prune", "Test", held_out.test_picture, held_out.test_panel),
    "prune": Tab("Test and prune", "Prune", pruning.prune_picture, pruning.prune_panel),
    "classify": Tab("Use", "Classify", _with_path, classify_panel),
    "rules": Tab("Use", "Rules", tree_in_use, rules_panel),
    "export": Tab("Use", "Export", lambda lab: tree_in_use(lab, png=True), export_panel),
}
GROUPS = {
    group: {name: tab.title for name, tab in TABS.items() if tab.group == group}
    for group, *_ in TABS.values()
}


def id3_stage() -> None:
    space, lab = workspace(), current_lab()
    if space.answers_hidden:
        _question(lab)
        return
    if shows_controls():
        _top_row()
    tab = TABS[lab.scene.panel]
    picture, beside = st.columns(_widths(lab))
    with picture, explained(), progress("Growing the tree"):
        tab.picture(lab)
    with beside, st.container(key="beside"), explained():
        in_use_line(lab)
        with progress("Working it out"):
            tab.beside(lab)


def _widths(lab: ID3Lab) -> list[int]:
    scene = lab.scene
    if scene.panel == "table":
        return [3, 4]
    if scene.panel == "tree" and (scene.code or scene.working):
        return [2, 3] if scene.code and presenting() else [1, 1]
    return [2, 1] if presenting() else [4, 3]


def _top_row() -> None:
    history = workspace().id3
    with st.container(horizontal=True, gap="small", vertical_alignment="center", key="top"):
        grouped_tabs("id3.panel", GROUPS)
        st.space("stretch")
        button("Undo", history.undo, disabled=not history.past, type="tertiary")
        button("Redo", history.redo, disabled=not history.future, type="tertiary")


def _question(lab: ID3Lab) -> None:
    """A tree is revealed node by node: `step` is the one that is being asked about."""
    if lab.scene.panel != "tree":
        text.show("question", question(lab))
        reveal_button()
        return
    space, n_nodes = workspace(), lab.tree.n_nodes_
    asked = min(max(lab.scene.step or 0, 0), n_nodes)

    def reveal(step: int | None) -> None:
        if step is None:
            space.reveal()
        space.id3.set(step=step, selected=0)

    picture, beside = st.columns([2, 1] if presenting() else [4, 3])
    with picture:
        questioned_tree(lab, asked)
    with beside, st.container(key="beside"):
        with st.container(horizontal=True):
            after = asked + 1 if asked + 1 < n_nodes else None
            button("Reveal", lambda: reveal(after), type="primary", help="Decide the next node")
            button("Reveal all", lambda: reveal(None))
        text.show("question", [*_revealed(lab, asked), *question(lab)])


def _revealed(lab: ID3Lab, asked: int) -> Document:
    """The answer to the last question, and the next one."""
    if not asked:
        return []
    tree, notation = lab.tree, words.NOTATIONS[lab.scene.notation]
    node = tree.node(asked - 1)
    document = [
        Heading(words.node_title(node), 3),
        Paragraph(words.node_verdict(tree, node, notation)),
        *words.candidates_grid(tree, node, notation),
    ]
    if asked < tree.n_nodes_:
        node = tree.node(asked)
        document.append(Heading(f"Next: what happens at {words.node_title(node)}?", 3))
        document += words.node_rows(lab.table, node)
    return document
