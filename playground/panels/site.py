"""The frame of every page: navigation, styles, the address, and the live part."""

import html
from collections.abc import Callable
from functools import cache, partial
from typing import Any

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from mlcore import InputError
from playground.bridge import server
from playground.bridge.channel import channel, handshake
from playground.bridge.scripts import PACKAGE
from playground.bridge.visit import visit, workspace
from playground.panels import text
from playground.panels.present import kept_controls, present_button, presenting, shows_controls
from playground.panels.widgets import button, explained
from playground.work.address import follow

NAME = "KNN & ID3 Playground"
PAGES = {
    "knn": "Nearest neighbours",
    "id3": "ID3 tree",
    "compare": "Compare",
    "lessons": "Lessons",
    "practice": "Practice",
}
HINTS = {
    "knn": "Click to add points, or load a table. The star is the query.",
    "id3": "Step through the tree as it grows, or click a node.",
    "compare": "Click either plane. Both classifiers follow.",
    "lessons": "Make a prediction, then try it.",
    "practice": "Work it out by hand, then check.",
}
PRESENTABLE = ("knn", "id3", "compare")


def navigation() -> Any:
    if "navigation" not in st.session_state:
        st.session_state["navigation"] = True
        server.prepare()
        server.sweep()
    st.set_page_config(NAME, str(PACKAGE / "panels/static/icon.svg"), "wide")
    pages = [st.Page(script(name), title=PAGES[name], default=name == "knn") for name in PAGES]
    return st.navigation(pages, position="hidden" if _is_bare() else "top")


def _is_bare() -> bool:
    return "controls" in st.query_params.get("hide", "").split(",")


def script(page: str) -> str:
    return f"pages/{page}.py"


def start(page: str) -> None:
    """The first call of each page."""
    # A fresh server runs a deep link's page without app.py, until it has seen the navigation.
    if "navigation" not in st.session_state:
        navigation()
        st.rerun()
    st.html(_styles())
    try:
        current = visit()
    except InputError as error:
        text.notice(str(error))
        st.stop()
    current.page, current.address = page, st.query_params.to_dict()
    handshake()
    try:
        follow(current.workspace, page, current.address)
    except InputError as error:
        current.problem = str(error)
    _move_if_asked()
    if not (_is_bare() or presenting()):
        _bar(page)


def _bar(page: str) -> None:
    hint = html.escape(HINTS[page])
    with st.container(key="bar", horizontal=True, vertical_alignment="center", wrap=False):
        name = f'<span class="name">{html.escape(NAME)}</span>'
        st.html(f'<div class="heading">{name}<span class="hint">{hint}</span></div>')
        if page in PRESENTABLE:
            present_button()
    with st.container(key="hint"):
        text.quiet(HINTS[page])


def open_page(page: str | None) -> None:
    """Go to another page, once the action in hand is done."""
    visit().next_page = page


def _move_if_asked() -> None:
    current = visit()
    page, current.next_page = current.next_page, None
    if page and page != current.page:
        st.switch_page(script(page))


def go_to(address: dict[str, str]) -> None:
    """Move within a page, keeping what the link hides.

    A click carries the address that the browser had then, which may be from before the last
    move. So it is read only in `start`, and a page that moves keeps every control in `live`.
    """
    current = visit()
    current.address = address | {k: v for k, v in current.address.items() if k == "hide"}
    st.query_params.from_dict(current.address)


def layout(
    controls: Callable[[], None], stage: Callable[[], None], shown_in_controls: Callable[[], object]
) -> None:
    """Controls at the side, and the live part beside them."""
    with beside(controls):
        live(stage, shown_in_controls)


def beside(controls: Callable[[], None]) -> DeltaGenerator:
    """Show the controls, unless the link hides them, and give the space that is left."""
    if not shows_controls():
        area = st.container(key="presenting" if presenting() else None)
        with area:
            kept_controls(controls)
    else:
        side, area = st.columns([1, 4.3], gap="medium")
        with side.container(key="controls"), explained():
            controls()
    return area.container(key="stage")


def live(stage: Callable[[], None], shown_outside: Callable[[], object] = lambda: None) -> None:
    """The part that a click reruns. If the click changed what is outside it, all is rerun."""
    _live(stage, shown_outside, (shown_outside(), workspace().controls_hidden))


@st.fragment
def _live(stage: Callable[[], None], shown_outside: Callable[[], object], shown: object) -> None:
    _move_if_asked()
    if (shown_outside(), workspace().controls_hidden) != shown:
        st.rerun()
    with st.container(), explained():
        stage()
    visit().echoes.show_clock()
    channel()
    _message()


def _message() -> None:
    """Why the last action failed, or else what a link or a file has done."""
    space, problem = workspace(), visit().problem
    news, parts = space.opened.now.news, space.opened.now.covered
    covered = {part: step for part in parts for step in space.history(part).covered[:1]}
    if covered:
        news += " Your earlier work is kept." if news else "This has replaced your earlier work."
    row: dict[str, Any] = {"horizontal": True, "wrap": False, "vertical_alignment": "center"}
    if problem or news:
        with st.container(key="problem" if problem else "news", **row):
            text.alert(problem or news)
            if covered and not problem:
                button("Bring it back", partial(space.bring_back, covered), type="tertiary")
            button("Dismiss", lambda: None, type="tertiary")
    if "controls" in space.hidden:
        button("Show the controls", partial(space.reveal, "controls"), type="tertiary")


def reveal_button() -> None:
    button("Reveal", workspace().reveal, key="reveal", type="primary")


@cache
def _styles() -> str:
    sheets = [*PACKAGE.glob("*/static/*.css"), PACKAGE / "document/templates/document.css"]
    return f"<style>{''.join(sheet.read_text('utf-8') for sheet in sorted(sheets))}</style>"
