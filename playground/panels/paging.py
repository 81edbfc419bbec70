"""Long lists, a page at a time."""

import streamlit as st

from playground.panels import text


def page(things: str, total: int, size: int, around: int = 0) -> range:
    """The places to show now. At first they are those `around` one place."""
    if total <= size:
        return range(total)
    with st.container(horizontal=True, vertical_alignment="center", gap="small"):
        # A list of another length is another list, and starts at its first page.
        number = st.pagination(
            -(-total // size),
            default=around // size + 1,
            key=f"page of {total} {things}",
            max_visible_pages=5,
        )
        shown = range((number - 1) * size, min(number * size, total))
        text.quiet(f"{things.capitalize()} {shown.start + 1:,} to {shown.stop:,} of {total:,}")
    return shown
