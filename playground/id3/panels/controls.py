"""The table, and how the tree is grown from it."""

from collections.abc import Callable, Collection
from typing import Any

import streamlit as st

from mlcore.id3 import METHODS
from playground.bridge.visit import workspace
from playground.id3 import edits
from playground.id3.lab import ID3Lab
from playground.id3.options import GROWTH, PARAMETERS, Setting
from playground.id3.panels.table import data_controls
from playground.id3.scene import ID3Scene
from playground.id3.words import NOTATIONS
from playground.panels.widgets import choices, control, folded, progress, setting
from playground.tables.panels.columns import column_controls
from playground.work.panels import share_button

PAGE = "id3"


def current_lab() -> ID3Lab:
    space = workspace()
    with progress("Reading the table"):
        return space.id3_lab()


def id3_controls() -> None:
    data_controls()
    _method()
    folded("Growing", _growing)
    column_controls(PAGE, with_target=False)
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
    pruning = (scene.pruning, *map(scene.value_of, PARAMETERS)) if scene.use == "pruned" else ()
    return scene.title, scene.data.reading, scene.method, scene.settings, scene.notation, pruning


def _method() -> None:
    history = workspace().id3
    control(
        st.selectbox,
        "Method",
        "id3.method",
        history.now.method,
        lambda name: history.edit(edits.regrown(history.now, method=name)),
        help="\n\n".join(f"**{m.title}**: {m.description}" for m in METHODS.values()),
        **choices({name: method.title for name, method in METHODS.items()}),
    )


def _growing() -> None:
    lab = current_lab()
    for record in GROWTH:
        if record.applies(lab.settings, lab.table):
            offered = lab.criteria if record.name == "criterion" else None
            setting_control(record, getattr(lab.settings, record.name), edits.regrown, offered)
    if lab.use == "pruned":
        record = PARAMETERS[lab.pruning_method.parameter]
        setting_control(record, lab.scene.value_of(record.name), edits.repruned, key="growing.")


def setting_control(
    record: Setting,
    value: Any,
    edit: Callable[..., ID3Scene],
    offered: Collection[str] | None = None,
    key: str = "id3.",
) -> None:
    """The control that a setting's record describes."""
    history = workspace().id3
    widget: Callable[..., Any] = st.number_input if record.limits else st.toggle
    more = dict(record.limits)
    if record.choices is not None:
        widget = st.selectbox
        more = choices({name: record.choices[name].title for name in offered or record.choices})

    def change(new: Any) -> None:
        history.edit(edit(history.now, **{record.name: new}))

    control(widget, record.title, key + record.name, value, change, help=record.help, **more)
