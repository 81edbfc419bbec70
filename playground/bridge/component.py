"""The one Streamlit component. It loads the features' `static/` modules, which draw and report."""

from collections.abc import Callable, Mapping
from functools import cache
from typing import Any

import streamlit as st
from streamlit.runtime import Runtime

from playground.bridge import scripts, wire
from playground.bridge.visit import visit
from playground.charts.style import Figure

# Streamlit resends this with every message, so it only loads the rest. Addresses are relative to
# the page as first loaded, which holds under any sub-path.
LOADER = """
const page = performance.getEntriesByType("navigation")[0].name;
const main = import(new URL("%s/bridge/static/main.js", page));
// No top-level await: Safari fails on one when a module is imported twice at once.
export default async (call) => (await main).show(call);
"""


def mount(kind: str, name: str, body: Any, **listeners: Callable[[], None]) -> Mapping[str, Any]:
    """Show `body` in the view of that kind. `name` is unique on the page, and is its test id."""
    current = visit()
    component, plotly = _register(id(Runtime.instance())), scripts.plotly().address
    message = {"kind": kind, "name": name, "body": body}
    if kind != "text":
        message |= {"applied": current.applied, "plotly": plotly}
    message |= {"session": current.session, "restored": current.restored}
    data, current.held[name] = wire.encode(message, current.held.get(name, set()))
    return component(key=name, data=data, **{f"on_{on}_change": do for on, do in listeners.items()})


def chart(name: str, figure: Figure, label: str, pick: dict[str, Any] | None = None) -> None:
    mount("chart", name, {"figure": figure, "label": label, "pick": pick})


@cache
def _register(runtime: int) -> Callable[..., Any]:
    scripts.ours().declare()
    scripts.plotly().declare()
    # Plotly puts its CSS in the document's head, out of a shadow root's reach.
    loader = LOADER % scripts.ours().address
    return st.components.v2.component("view", js=loader, isolate_styles=False)
