"""Samples, chosen by thumbnail."""

import base64
from collections.abc import Callable, Mapping
from functools import partial

import streamlit as st

from playground.panels.widgets import button, popover


def sample_picker(
    titles: Mapping[str, str], thumbnail: Callable[[str], str], choose: Callable[[str], object]
) -> None:
    """`thumbnail` gives a sample's SVG, and is called only while the picker is open."""

    def pick(name: str) -> None:
        choose(name)
        st.session_state["open Samples"] = False

    def gallery() -> None:
        with st.container(key="gallery"):
            for name, title in titles.items():
                label = f"![]({address(thumbnail(name))}){title}"
                button(label, partial(pick, name), key=f"sample {name}", wrap=True)

    popover("Samples", gallery)


def address(svg: str) -> str:
    return f"data:image/svg+xml;base64,{base64.b64encode(svg.encode()).decode()}"
