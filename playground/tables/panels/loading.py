"""The ways in for a table: upload and paste. Both labs share them."""

from collections.abc import Callable
from functools import partial
from typing import Any

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from mlcore import InputError
from mlcore.data import FILE_OPTIONS, ReadError
from playground.bridge.run import uninterrupted
from playground.bridge.visit import Refusal, attempt, visit, workspace
from playground.panels import text
from playground.panels.widgets import button, control, folded, popover, progress
from playground.tables import edits
from playground.tables.panels import reading
from playground.tables.record import TableRecord
from playground.tables.source import Source

TABLE_HELP = "CSV, text, Excel, ODS, ARFF or Markdown: a row for each example, and a class column."


def uploader(label: str, key: str, take: Callable[[str, bytes], object], help: str) -> None:
    """Calls `take` once for each file given."""

    @uninterrupted()
    def on_change() -> None:
        file = st.session_state.get(key)
        if file is not None:
            attempt(take, file.name[:200], file.getvalue())

    limit = workspace().limits.megabytes
    st.file_uploader(label, key=key, help=help, on_change=on_change, max_upload_size=limit)
    st.html(f'<p data-most-megabytes="{limit}"></p>')  # for static/uploads.js


def side_by_side() -> DeltaGenerator:
    return st.container(horizontal=True, wrap=False, gap="xsmall")


def load(page: str, file: Source) -> None:
    """Read a table and put it in use. If that fails, what the page had stays."""
    current, history, data = visit(), workspace().history(page), None
    with progress("Reading the table"):
        try:
            data = history.now.as_first_read(TableRecord.read(file))
            history.load(history.now.with_table(file.name, data))
            current.refused = None
        except InputError as error:
            current.refused = Refusal(file, _with_a_way_out(error, data), over=history.now.data)
            raise


def _with_a_way_out(error: InputError, data: TableRecord | None) -> ReadError:
    """A lab refuses a table that was read for its class column, so another is offered."""
    if isinstance(error, ReadError):  # copied, since its traceback holds all that was read
        return ReadError(str(error), error.topic, error.offer, error.choices, error.sheets)
    if data is None or data.origin is None:
        return ReadError(str(error))
    return ReadError(str(error), "target", choices=data.schema.names, sheets=data.origin.sheets)


def table_uploader(page: str) -> None:
    def take(name: str, content: bytes) -> None:
        load(page, Source(name=name, content=content))

    uploader("Your own table", "table", take, TABLE_HELP)
    refusal = visit().refused
    if refusal and refusal.over is workspace().history(page).now.data:
        with st.container(key="refusal", border=True, gap="xsmall"):
            _ways_out(page, refusal)


def _ways_out(page: str, refusal: Refusal) -> None:
    file, error = refusal.file, refusal.error
    topic = error.topic if error.topic in FILE_OPTIONS and error.topic != "decimal" else None

    def change(**options: Any) -> None:
        load(page, file.read_with(**options))

    text.quiet(f"{file.name} was not loaded.")
    if error.topic and error.offer is not None:
        label = text.label(reading.offer_label(error.topic, error.offer))
        button(
            label, partial(change, **{error.topic: error.offer}), type="primary", width="stretch"
        )
    for asked in dict.fromkeys(filter(None, [topic, "sheet" if len(error.sheets) > 1 else None])):
        reading.file_control("asked", asked, file.options, error.sheets, change)
    if error.topic == "target" and error.choices:
        choose = lambda name: change(target=name)  # noqa: E731
        control(st.selectbox, "Class column", "asked target", None, choose, options=error.choices)
    folded(
        "Read it another way",
        lambda: reading.file_controls("refused", file.options, error.sheets, change),
    )


def paste_box(page: str) -> None:
    def use() -> None:
        pasted = st.session_state["pasted"].encode(errors="replace")
        number = st.session_state.get("pastes", 0) + 1
        # A refusal is shown in the column that the box would cover. The text stays in the box.
        st.session_state["open Paste"] = False
        load(page, Source(name=f"Pasted table {number}".removesuffix(" 1"), content=pasted))
        st.session_state["pastes"] = number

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


def type_box(page: str, panel: str, example: str) -> None:
    """Starts an empty table, and opens the panel that has the grid."""

    def start() -> None:
        history = workspace().history(page)
        data = edits.blank_table(st.session_state["names"])
        history.load(history.now.with_table("Your table", data).but(panel=panel))
        st.session_state["open Type"] = False

    def box() -> None:
        with st.form("new table", border=False):
            label = "Column names, with the class last"
            st.text_input(label, key="names", placeholder=example, width=320)
            st.form_submit_button("Type the rows", on_click=attempt, args=(start,), type="primary")

    popover("Type", box)
