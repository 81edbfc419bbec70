"""The ways in for a table: upload and paste. Both pages share them."""

from collections.abc import Callable
from typing import Any

import streamlit as st
from streamlit.runtime.uploaded_file_manager import UploadedFile

from mlcore import Table, read_table
from playground.bridge.visit import Upload, attempt, visit, workspace
from playground.panels import text
from playground.panels.widgets import button, folded, popover, progress
from playground.tables.panels import reading
from playground.tables.source import Source
from playground.work import keeping

Take = Callable[[Source, Table], None]


def uploader(label: str, key: str, take: Callable[[str, bytes], object], help: str) -> None:
    """Calls `take` once for each file given."""

    def on_change() -> None:
        file: UploadedFile | None = st.session_state[key]
        if file is not None:
            attempt(take, file.name[:200], file.getvalue())

    limit = workspace().limits.megabytes
    st.file_uploader(label, key=key, help=help, on_change=on_change, max_upload_size=limit)


def load(page: str, source: Source, take: Take) -> None:
    """Read a table and hand it over. If either fails, what the page had stays."""
    upload = visit().refused = Upload(source, over=_data(page))
    with progress("Reading the table"):
        upload.table = read_table(source.content, source.options, workspace().limits)
        take(source, upload.table)
        visit().refused = None


def _data(page: str) -> object:
    return workspace().knn.now.points if page == "knn" else workspace().id3.now.source


def read_again(page: str, source: Source, take: Take) -> Callable[..., None]:
    def with_options(**options: Any) -> None:
        load(page, source.read_with(**options), take)

    return with_options


def table_uploader(page: str, take: Take, help: str) -> None:
    def take_file(name: str, content: bytes) -> None:
        load(page, Source(name=name, content=content), take)

    uploader("Your own table", "table", take_file, help)
    upload = visit().refused
    if upload and upload.over is _data(page):
        change = read_again(page, upload.source, take)
        folded(
            "Read it another way",
            lambda: reading.all_controls("refused", upload.source.options, upload.table, change),
        )


def paste_box(page: str, take: Take) -> None:
    def use() -> None:
        pasted = st.session_state["pasted"].encode(errors="replace")
        number = st.session_state.get("pastes", 0) + 1
        name = f"Pasted table {number}".removesuffix(" 1")
        load(page, Source(name=name, content=pasted), take)
        st.session_state["pastes"] = number
        st.session_state["open Paste"] = False

    def box() -> None:
        with st.form("paste", border=False):
            st.text_area(
                "Rows from a spreadsheet, a PDF or a web page",
                key="pasted",
                height=220,
                width=420,
                persist_state="session",
            )
            st.form_submit_button("Use this table", on_click=attempt, args=(use,), type="primary")

    popover("Paste", box)


def keeping_notice(part: str) -> None:
    """Say when the work would not survive a reload, and when it did not."""
    space = workspace()
    if keeping.is_lost(space, part):
        name = space.lost[part]["title"]
        text.notice(f"{name} was too big to keep in this tab. Upload it again to go on.")
        button("Dismiss", space.lost.clear, key="forget", type="tertiary")
    elif not keeping.is_kept(space, part):
        text.notice(
            "This table is too big for the tab to keep: after a reload you will be asked for the "
            "file again. To keep your edits, save a scene file under Share."
        )
    elif not visit().tab_keeps:
        text.notice("This browser lets the tab keep nothing, so a reload will lose your work.")
