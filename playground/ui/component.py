"""The one Streamlit component. It loads the modules in `static/`, which draw and report."""

import hashlib
from collections.abc import Callable
from functools import cache
from importlib.metadata import distribution
from pathlib import Path
from typing import Any

import streamlit as st
from streamlit.components.v1 import declare_component
from streamlit.runtime import Runtime

from playground.figures.style import Figure
from playground.ui import wire
from playground.ui.visit import visit

STATIC = Path(__file__).parent / "static"

# Streamlit resends this with every message, so it only loads the rest. Addresses are relative to
# the page as first loaded, which holds under any sub-path.
LOADER = """
const page = performance.getEntriesByType("navigation")[0].name;
const main = await import(new URL("component/%s/main.js", page));
export default main.show;
"""


def mount(kind: str, name: str, body: Any, on_batch: Callable[[], None] | None = None) -> None:
    """Show `body` in the view of that kind. `name` is unique on the page, and is its test id."""
    current = visit()
    component, plotly = _register(id(Runtime.instance()))
    message = {"kind": kind, "name": name, "body": body}
    if kind not in ("text", "outline"):
        message |= {"client": current.client, "applied": current.applied, "plotly": plotly}
    if kind == "channel":
        # Counting runs makes each message new, so that the browser hears when one has ended.
        message |= {"run": current.runs, "keeps": current.tab_keeps}
    message |= {"session": current.session, "restored": current.restored}
    data, current.held[name] = wire.encode(message, current.held.get(name, set()))
    component(key=name, data=data, **({"on_batch_change": on_batch} if on_batch else {}))


def chart(name: str, figure: Figure, label: str, pick: dict[str, Any] | None = None) -> None:
    mount("chart", name, {"figure": figure, "label": label, "pick": pick})


@cache
def _register(runtime: int) -> tuple[Callable[..., Any], str]:
    """Serve our modules and Plotly's own plotly.js, under names that change when they do."""
    sources = b"".join(path.read_bytes() for path in sorted(STATIC.rglob("*.js")))
    ours = declare_component(hashlib.sha256(sources).hexdigest()[:10], path=STATIC)
    plotly = distribution("plotly")
    theirs = declare_component(
        f"plotly-{plotly.version}", path=str(plotly.locate_file("plotly/package_data"))
    )
    # Plotly puts its CSS in the document's head, out of a shadow root's reach.
    component = st.components.v2.component("view", js=LOADER % ours.name, isolate_styles=False)
    return component, theirs.name
