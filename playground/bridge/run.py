"""The run in hand, as Streamlit's script runner sees it. None of this is public in Streamlit."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, Literal

import streamlit as st
from streamlit.proto.Element_pb2 import Element
from streamlit.runtime.scriptrunner import ScriptRunContext, get_script_run_ctx
from streamlit.runtime.scriptrunner_utils.script_requests import ScriptRequestType

Waiting = Literal["nothing", "leaving", "stop", "rerun"]


def waiting() -> Waiting:
    """What the visitor has done since this run began. Looking does not end the run."""
    requests = _context().script_requests
    if requests is None or requests._state == ScriptRequestType.CONTINUE:
        return "nothing"
    if requests._state == ScriptRequestType.STOP:
        return "leaving"
    states = requests._rerun_data.widget_states
    triggers = [state.json_trigger_value for state in states.widgets] if states else []
    return "stop" if any('"event":"stop"' in trigger for trigger in triggers) else "rerun"


@contextmanager
def uninterrupted() -> Iterator[None]:
    """Otherwise a newer click ends the run wherever it next touches Streamlit, even to read."""
    runner: Any = _context().yield_check.__self__  # type: ignore[attr-defined]
    was, runner._execing = runner._execing, False
    try:
        yield
    finally:
        runner._execing = was


def give_way() -> None:
    """End this run for what is waiting. Streamlit would not, if that is only the live part."""
    _context().yield_check()
    st.rerun()


def was_sent(key: str) -> bool:
    """Whether the browser's last message had a value for this widget, and so was showing it."""
    state = _context().session_state._state
    return state._key_id_mapper.get_id_from_key(key) in state._new_widget_state.states


class TransientHtml:
    """A piece of HTML that comes and goes. It takes no place, and cannot end the run."""

    def __init__(self) -> None:
        self._element = Element()
        self._shown, self._cleared = st._main._transient(self._element)

    @uninterrupted()
    def show(self, body: str) -> None:
        self._element.html.body = body
        _context().enqueue(self._shown())

    @uninterrupted()
    def clear(self) -> None:
        _context().enqueue(self._cleared())


def _context() -> ScriptRunContext:
    context = get_script_run_ctx()
    assert context is not None
    return context
