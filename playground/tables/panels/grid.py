"""An editable table that always agrees with the scene."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import pandas as pd
import streamlit as st

from mlcore import parse_number
from playground.bridge.visit import attempt
from playground.tables.cells import cell_text

ROWS_PER_PAGE = 1000


@dataclass
class _Sitting:
    """st.data_editor loses edits if its input changes under it, so the input is held still
    for as long as the grid itself is what changes the scene."""

    key: str
    frame: pd.DataFrame
    start: int
    shows: object


def grid(
    name: str,
    subject: Callable[[], object],
    frame_of: Callable[[], pd.DataFrame],
    n_rows: int,
    take: Callable[[pd.DataFrame], None],
) -> None:
    """`subject` gives what the grid shows, and `take` is handed the whole edited table."""
    start = _page(name, n_rows) * ROWS_PER_PAGE
    sitting: _Sitting | None = st.session_state.get(f"{name} sitting")
    if not (
        sitting
        and sitting.key in st.session_state
        and sitting.start == start
        and sitting.shows == subject()
    ):
        serial = st.session_state[f"{name} serial"] = st.session_state.get(f"{name} serial", 0) + 1
        sitting = _Sitting(f"{name} {serial}", frame_of(), start, subject())
        st.session_state[f"{name} sitting"] = sitting
    _editor(sitting, subject, take)


def _editor(
    sitting: _Sitting, subject: Callable[[], object], take: Callable[[pd.DataFrame], None]
) -> None:
    frame, start = sitting.frame, sitting.start
    page = frame.iloc[start : start + ROWS_PER_PAGE]

    def apply(changes: dict[str, Any]) -> None:
        parts = [frame.iloc[:start], edited(page, changes), frame.iloc[start + len(page) :]]
        take(pd.concat(parts, ignore_index=True))
        is_typing = any(len(row) < page.shape[1] for row in changes["added_rows"])
        # After a deletion the rows are numbered afresh.
        sitting.shows = subject() if is_typing or not changes["deleted_rows"] else None

    def on_change() -> None:
        # If the scene has moved on, the grid is about to follow it.
        if sitting.shows == subject():
            attempt(apply, st.session_state[sitting.key])

    # Columns go by position, since users' names may repeat or be ones that Streamlit reserves.
    columns = {str(n): st.column_config.TextColumn(title) for n, title in enumerate(page.columns)}
    # Numbers are text here too: the grid's own reading would take 1,5 for 15.
    shown = page.map(cell_text).astype(str).set_axis(list(columns), axis=1)
    numbered = shown.set_axis(range(start + 1, start + len(page) + 1))
    st.data_editor(
        numbered,
        key=sitting.key,
        on_change=on_change,
        column_config=columns,
        num_rows="dynamic",
        hide_index=False,
        row_height=28,
        height=min(28 * len(page) + 130, 490),
        placeholder="",
    )


def edited(page: pd.DataFrame, changes: dict[str, Any]) -> pd.DataFrame:
    """The page after st.data_editor's record of changes."""
    kinds = {str(place): kind for place, kind in enumerate(page.dtypes)}

    def read(cells: dict[str, Any]) -> dict[str, Any]:
        return {
            place: _number(cell) if pd.api.types.is_float_dtype(kinds[place]) else cell
            for place, cell in cells.items()
            if place in kinds
        }

    rows = [dict(zip(kinds, row, strict=True)) for row in page.itertuples(index=False)]
    for row, cells in changes["edited_rows"].items():
        rows[int(row)] |= read(cells)
    deleted = set(changes["deleted_rows"])
    rows = [row for number, row in enumerate(rows) if number not in deleted]
    rows += map(read, changes["added_rows"])
    frame = pd.DataFrame(rows, columns=list(kinds), dtype=object)
    return frame.astype(kinds).set_axis(page.columns, axis=1)


def _number(typed: str | None) -> float:
    return parse_number(typed) if typed and typed.strip() else math.nan


def _page(name: str, n_rows: int) -> int:
    pages = -(-n_rows // ROWS_PER_PAGE)
    if pages <= 1:
        return 0
    return st.selectbox(
        "Rows",
        range(pages),
        format_func=lambda page: f"{page * ROWS_PER_PAGE + 1:,} onwards",
        key=f"{name} page",
    )
