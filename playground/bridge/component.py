"""The one Streamlit component. It loads the features' `static/` modules, which draw and report."""

import atexit
import hashlib
import shutil
import tempfile
from collections.abc import Callable
from functools import cache
from importlib.metadata import distribution
from pathlib import Path
from typing import Any

import streamlit as st
from streamlit.components.v1 import declare_component
from streamlit.runtime import Runtime

from playground.bridge import wire
from playground.bridge.visit import visit
from playground.charts.style import Figure

PACKAGE = Path(__file__).parents[1]

# Streamlit resends this with every message, so it only loads the rest. Addresses are relative to
# the page as first loaded, which holds under any sub-path.
LOADER = """
const page = performance.getEntriesByType("navigation")[0].name;
const main = import(new URL("component/%s/bridge/static/main.js", page));
// No top-level await: Safari fails on one when a module is imported twice at once.
export default async (call) => (await main).show(call);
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


def _scripts() -> Path:
    """Each feature's JavaScript, gathered so that nothing else in the package is served."""
    folder = Path(tempfile.mkdtemp(prefix="playground-scripts-"))
    atexit.register(shutil.rmtree, folder, ignore_errors=True)
    for static in PACKAGE.glob("*/static"):
        shutil.copytree(static, folder / static.relative_to(PACKAGE))
    return folder


@cache
def _register(runtime: int) -> tuple[Callable[..., Any], str]:
    """Serve our modules and Plotly's own plotly.js, under names that change when they do."""
    folder = _scripts()
    sources = b"".join(path.read_bytes() for path in sorted(folder.rglob("*.js")))
    ours = declare_component(hashlib.sha256(sources).hexdigest()[:10], path=folder)
    plotly = distribution("plotly")
    theirs = declare_component(
        f"plotly-{plotly.version}", path=str(plotly.locate_file("plotly/package_data"))
    )
    # Plotly puts its CSS in the document's head, out of a shadow root's reach.
    component = st.components.v2.component("view", js=LOADER % ours.name, isolate_styles=False)
    return component, theirs.name
