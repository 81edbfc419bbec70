"""How a table was read: a line for each guess, and the controls that override them."""

from collections.abc import Callable, Collection, Mapping
from functools import partial
from typing import Any

import streamlit as st

from mlcore import ReadOptions, Table
from mlcore.data.reading import ENCODINGS, SEPARATORS
from playground.panels import text
from playground.panels.widgets import control, popover

Change = Callable[..., None]

FILE_TOPICS = ("encoding", "separator", "skip_rows", "header", "decimal")
TABLE_TOPICS = ("sheet", "target", "columns", "numeric", "merge_spellings", "repeat_counts")


def notes(table: Table, change: Change, skipped: Collection[str] = ()) -> None:
    """Nothing at all for a clean file."""
    for number, note in enumerate(note for note in table.notes if note.topic not in skipped):
        with st.container(horizontal=True, wrap=False, vertical_alignment="center"):
            text.notice(note)
            if note.topic:
                key = f"note {number} {note.topic}"
                content = partial(override, key, note.topic, table.options, table, change)
                popover("Change", content, key=key, width="content", type="tertiary")


def all_controls(key: str, asked: ReadOptions, table: Table | None, change: Change) -> None:
    """Without a table, because it could not be read, only the file's form can be set."""
    topics = [*FILE_TOPICS, *(TABLE_TOPICS if table else ())]
    unused = {"encoding", "separator"} if table and table.sheets else {"sheet"}
    for topic in topics:
        if topic not in unused:
            override(key, topic, table.options if table else asked, table, change)


def override(
    key: str, topic: str, options: ReadOptions, table: Table | None, change: Change
) -> None:
    value = getattr(options, topic)

    def show(widget: Callable[..., Any], label: str, shown: Any = value, **more: Any) -> None:
        control(widget, label, f"{key} {topic}", shown, lambda new: change(**{topic: new}), **more)

    def select(label: str, names: Mapping[Any, str]) -> None:
        listed = list(names) if value is None or value in names else [*names, value]
        show(
            st.selectbox,
            label,
            options=listed,
            format_func=lambda option: names.get(option, option),
            placeholder="Guessed",
        )

    match topic, table:
        case "encoding", _:
            select("Encoding", ENCODINGS)
        case "separator", _:
            select("Separator", SEPARATORS)
        case "decimal", _:
            select("Decimal mark", {".": "Point, as in 1.5", ",": "Comma, as in 1,5"})
        case "header", _:
            select("First row", {True: "Names the columns", False: "Is data"})
        case "skip_rows", _:
            show(st.number_input, "Title rows to skip", value or 0, min_value=0)
        case "merge_spellings", _:
            show(st.toggle, "Merge spellings that differ only in letter case")
        case "repeat_counts", _:
            show(st.toggle, "Repeat each row as its count column says")
        case "sheet", Table(sheets=sheets):
            select("Sheet", dict(zip(sheets, sheets, strict=True)))
        case "target", Table(names=names, target=target, X=X):

            def swap(new: str) -> None:
                change(target=new, columns=(*X, target))

            control(st.selectbox, "Class column", f"{key} {topic}", target, swap, options=names)
        case "columns", Table(names=names, target=target, X=X):
            offered = [name for name in names if name != target]
            show(st.multiselect, "Columns in use", list(X), options=offered)
        case "numeric", Table(numeric=numeric, could_be_numeric=offered):
            tip = "These are split at a threshold. The others get a branch for each value."
            show(st.multiselect, "Numeric columns", list(numeric), options=offered, help=tip)
