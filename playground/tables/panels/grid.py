"""A lab's table as a grid to edit, with its download and its classes."""

from functools import partial
from pathlib import PurePath

import numpy as np
import streamlit as st

from playground.bridge.component import mount
from playground.bridge.visit import workspace
from playground.document.words import count
from playground.panels import text
from playground.panels.site import PAGES, open_page
from playground.panels.widgets import button, control, download, popover, progress
from playground.tables.grid import Markings, grid_body

MOST_CLASSES_LISTED = 20
HINT = "Type over a cell, or into the last row. Enter goes on. Paste a block with Ctrl+V."


def table_editor(page: str, markings: Markings) -> None:
    history = workspace().history(page)
    scene = history.now
    with st.container(horizontal=True, gap="xsmall"):
        name = f"{PurePath(scene.title).stem or 'table'}.csv"
        # The table is looked up at the press, by when the cell that was open has been taken.
        download("Download CSV", lambda: history.now.data.download(), name, "text/csv")
        if scene.data.schema.target.kind == "category":
            popover("Classes", partial(_classes, page, markings), width="content")
        _send_button(page)
    marked = sum(map(len, markings.strays.values()))
    body = grid_body(scene, markings) | {
        "to": page,
        "canUndo": bool(history.past),
        "canRedo": bool(history.future),
        "hint": f"{count(marked, 'marked cell')}: select one to see why." if marked else HINT,
    }
    mount("grid", "grid", body)


def _send_button(page: str) -> None:
    other = "id3" if page == "knn" else "knn"

    def send() -> None:
        scene, history = workspace().history(page).now, workspace().history(other)
        with progress("Sending the table"):
            history.load(history.now.with_table(scene.title, scene.data))
        open_page(other)

    tip = f"Opens this table on the {PAGES[other]} page. Undo there brings back what it had."
    button(f"Send to {other.upper()}", send, help=tip)


def _classes(page: str, markings: Markings) -> None:
    history = workspace().history(page)

    def rename(old: str, new: str) -> None:
        history.edit(history.now.with_class_renamed(old, new.strip()))

    sizes = np.bincount(markings.labels, minlength=len(markings.classes))
    rarest = np.sort(np.argsort(sizes, kind="stable")[:MOST_CLASSES_LISTED]).tolist()
    text.quiet(
        "Give a class another's name to merge the two. A removed class's rows stay, without one.",
        f"These are the {len(rarest)} rarest of {len(sizes):,}." * (len(sizes) > len(rarest)),
    )
    for label in rarest:
        name, key = markings.classes[label], f"Class {label + 1}"
        with st.container(horizontal=True, wrap=False, vertical_alignment="bottom"):
            title = f"{key}, {count(int(sizes[label]), 'row')}"
            control(st.text_input, title, key, name, partial(rename, name), max_chars=200)
            button("Remove", partial(rename, name, ""), key=f"remove {key}", type="tertiary")
