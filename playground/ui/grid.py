"""An editable table that always agrees with the scene."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import pandas as pd
import streamlit as st

from playground.ui.visit import attempt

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

    def on_change() -> None:
        if sitting.shows != subject():
            return  # the scene has moved on, and the grid is about to follow it
        parts = [frame.iloc[:start], edited(page, st.session_state[sitting.key])]
        attempt(take, pd.concat([*parts, frame.iloc[start + len(page) :]], ignore_index=True))
        sitting.shows = subject()

    # Columns go by position, since users' names may repeat or be ones that Streamlit reserves.
    columns = {
        str(place): st.column_config.NumberColumn(title, format="plain")
        if pd.api.types.is_float_dtype(kind)
        else st.column_config.TextColumn(title)
        for place, (title, kind) in enumerate(frame.dtypes.items())
    }
    numbered = page.set_axis(list(columns), axis=1).set_axis(
        range(start + 1, start + len(page) + 1)
    )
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
    places = [str(place) for place in range(page.shape[1])]
    rows = [dict(zip(places, row, strict=True)) for row in page.itertuples(index=False)]
    for row, cells in changes["edited_rows"].items():
        rows[int(row)] |= cells
    deleted = set(changes["deleted_rows"])
    rows = [row for number, row in enumerate(rows) if number not in deleted]
    frame = pd.DataFrame([*rows, *changes["added_rows"]], columns=places, dtype=object)
    return frame.astype(dict(zip(places, page.dtypes, strict=True))).set_axis(page.columns, axis=1)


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
