"""Widgets whose value lives in the scene, so that links, Undo and other pages can set it."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import AbstractContextManager, contextmanager
from typing import Any

import streamlit as st

from mlcore import InputError
from playground.bridge.channel import press
from playground.bridge.monitor import ADVICE
from playground.bridge.run import uninterrupted
from playground.bridge.visit import WantedFile, attempt, visit, workspace
from playground.panels import kept, text
from playground.panels.kept import Widget
from playground.work.memory import Stopped


def control(
    widget: Widget, label: str, key: str, value: Any, change: Callable[[Any], object], **more: Any
) -> None:
    """A widget that shows `value`, and calls `change` with what the user puts in it."""
    if (shown := kept.placed(widget, key, label)) is None:
        return
    echoes = visit().echoes

    @uninterrupted()
    def on_change() -> None:
        if echoes.take_change(key):
            attempt(change, st.session_state[key])

    echoes.show(key, value)
    if widget == st.number_input and "placeholder" in more:
        more["value"] = None  # or an emptied box would spring back to its minimum
    shown(label, key=key, on_change=on_change, **more)


def setting(
    widget: Widget,
    label: str,
    path: str,
    resets: Mapping[str, Any] | None = None,
    key: str = "",
    **more: Any,
) -> None:
    """A control for one field of the scene, such as `knn.k`. A change also sets `resets`."""
    part, field = path.split(".")

    def change(value: Any) -> None:
        workspace().history(part).set(**(resets or {}), **{field: value})

    value = workspace().history(part).now.value_of(field)
    control(widget, label, key or path, value, change, **more)


def choices(names: Mapping[Any, str]) -> dict[str, Any]:
    return {"options": list(names), "format_func": names.get}


def tabs(label: str, path: str, names: Mapping[str, str]) -> None:
    """Unlike st.tabs, only what is chosen runs, and the choice is part of the scene."""
    setting(
        st.segmented_control,
        label,
        path,
        required=True,
        label_visibility="collapsed",
        width="stretch",
        wrap=True,
        **choices(names),
    )


def grouped_tabs(path: str, groups: Mapping[str, Mapping[str, str]]) -> None:
    """A tab for each group, and under them the open group's panels, if it has several."""
    part, field = path.split(".")
    panel = getattr(workspace().history(part).now, field)
    group = next(title for title, panels in groups.items() if panel in panels)

    def open_first(title: str) -> None:
        workspace().history(part).set(**{field: next(iter(groups[title]))})

    look: dict[str, Any] = {"required": True, "label_visibility": "collapsed", "wrap": True}
    whole = {"options": list(groups), "width": "stretch"}
    control(st.segmented_control, "Panel", f"{part} group", group, open_first, **look, **whole)
    if len(groups[group]) > 1:
        setting(st.pills, group, path, key=f"{path} {group}", **look, **choices(groups[group]))


def button(label: str, action: Callable[[], object], **more: Any) -> None:
    st.button(label, on_click=press, args=(action,), **more)


def folded(label: str, content: Callable[[], None]) -> None:
    """An expander that costs nothing while it is closed."""
    if kept.is_choosing():
        content()
        return
    expander = st.expander(label, key=f"open {label}", on_change="rerun")
    if expander.open:
        with expander:
            content()


def popover(label: str, content: Callable[[], None], **more: Any) -> None:
    settings: dict[str, Any] = {"key": f"open {label}", "width": "stretch"} | more
    box = st.popover(label, on_change="rerun", **settings)
    if box.open:
        with box:
            content()


def download(
    label: str, write: Callable[[], bytes], file_name: str, mime: str, **more: Any
) -> None:
    """The file is written only when the button is pressed, and holds all that was done before."""
    current, file = visit(), WantedFile(file_name, mime, write)
    if current.wanted_file and current.wanted_file.name == file_name:
        current.wanted_file = file
    more.setdefault("key", f"download {label} {file_name}")
    button(label, lambda: setattr(current, "wanted_file", file), **more)


@contextmanager
def explained() -> Iterator[None]:
    """Where a panel cannot be filled, the reason stands in its place."""
    try:
        with progress("The work"):
            yield
    except InputError as error:
        text.refusal(str(error))
    except Stopped as stop:
        offer_again(stop)


def offer_again(stop: Stopped) -> None:
    """Say why work was stopped, once on a page however many panels needed it."""
    current = visit()
    if stop.offered_in != current.runs:
        stop.offered_in = current.runs
        text.refusal(str(stop))
        button("Try again", current.workspace.memory.forget_stopped, key=f"again {id(stop)}")


def progress(doing: str, advice: str = ADVICE) -> AbstractContextManager[None]:
    """Names the work inside. If it takes over a second, it shows its share done, with Stop."""
    return visit().monitor.over(doing, advice)
