"""The bar at the top of a page, and Present, where the picture has the whole screen."""

from collections.abc import Callable

import streamlit as st

from playground.bridge.visit import visit, workspace
from playground.panels import kept

PRESENT_HELP = "Give the picture and its answer the whole screen. Arrow keys and Space step."


def presenting() -> bool:
    return visit().address.get("present", "").lower() == "true"


def shows_controls() -> bool:
    return not (workspace().controls_hidden or presenting())


def present_button() -> None:
    st.button("Present", key="present", help=PRESENT_HELP, on_click=_set, args=("present", "true"))


def kept_controls(controls: Callable[[], None]) -> None:
    """In one row, the controls that the address keeps; in Present, a choice of them too."""
    names = [name for name in visit().address.get("keep", "").split(",") if name]
    if not (names or presenting()):
        return
    row = st.container(key="kept", horizontal=True, vertical_alignment="center")
    with st.container(key="unkept"), kept.only(chosen := kept.Kept(names, row)):
        controls()
    if presenting():
        with st.container(key="present-bar", horizontal=True, gap="small", width="content"):
            _choice(chosen)
            st.button("Leave", key="leave", on_click=_set, args=("present", ""), type="tertiary")


def _choice(chosen: kept.Kept) -> None:
    def toggle(name: str) -> None:
        names = set(chosen.names) ^ {name}
        _set("keep", ",".join(name for name in chosen.offered if name in names))

    with st.popover("Controls", type="tertiary"), st.container(horizontal=True, gap="xsmall"):
        for name, label in chosen.offered.items():
            st.button(
                label,
                key=f"keep {name}",
                on_click=toggle,
                args=(name,),
                type="primary" if name in chosen.names else "secondary",
            )


def _set(name: str, value: str) -> None:
    if value:
        st.query_params[name] = value
    else:
        st.query_params.pop(name, None)
