"""Which tree is in use: the grown one, the pruned one or the windowed one."""

import streamlit as st

from playground.bridge.visit import workspace
from playground.id3 import edits
from playground.id3.lab import ID3Lab
from playground.id3.words.scores import tree_name, unused_forced
from playground.panels import text
from playground.panels.site import presenting
from playground.panels.widgets import button


def in_use_line(lab: ID3Lab) -> None:
    """Names any tree but the plain grown one, and leads back to that."""
    if lab.scene.use != "grown":
        with st.container(horizontal=True, wrap=False, vertical_alignment="center", key="in use"):
            text.quiet(f"In use: {tree_name(lab)}.")
            _button(
                lab,
                "grown",
                "Use the unpruned tree" if lab.scene.use == "pruned" else "Use all rows",
                "tertiary",
            )
    text.notice(unused_forced(lab))


def use_button(lab: ID3Lab, use: str) -> None:
    if lab.scene.use != use:
        _button(lab, use, f"Use the {use} tree", "secondary")


def _button(lab: ID3Lab, use: str, label: str, look: str) -> None:
    history = workspace().id3
    if not (workspace().controls_hidden or presenting()):
        tip = "The tree in use is the one that Tree, Classify, Rules, Test and Export show."
        button(label, lambda: history.edit(edits.with_use(history.now, use)), type=look, help=tip)
