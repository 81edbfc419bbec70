"""Which tree is in use: the grown one, the pruned one or the windowed one."""

from contextlib import suppress
from typing import Any

import streamlit as st

from mlcore import InputError
from playground.bridge.visit import workspace
from playground.id3 import edits
from playground.id3.lab import ID3Lab
from playground.id3.words.scores import unused_forced
from playground.panels import text
from playground.panels.present import shows_controls
from playground.panels.widgets import button

WAYS_BACK = {"pruned": "Use it unpruned", "windowed": "Use all rows"}
TIP = "The tree in use is the one that Tree, Classify, Rules, Test and Export show."


def in_use_line(lab: ID3Lab) -> None:
    """Names any tree but the plain grown one, and leads back to that."""
    if lab.use != "grown":
        with st.container(horizontal=True, wrap=False, vertical_alignment="center", key="in use"):
            text.quiet(f"In use: {lab.name}.")
            _button(WAYS_BACK[lab.use], "tertiary", use="grown")
    with suppress(InputError):  # the reason stands in the tree's place
        text.notice(unused_forced(lab))


def use_button(lab: ID3Lab, use: str, **changes: Any) -> None:
    if lab.use != use:
        _button(f"Use the {use} tree", "secondary", use=use, **changes)


def _button(label: str, look: str, **changes: Any) -> None:
    history = workspace().id3
    if shows_controls():
        button(
            label, lambda: history.edit(edits.repruned(history.now, **changes)), type=look, help=TIP
        )
