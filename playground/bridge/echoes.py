"""Telling what the user has put in a control from an echo of what it used to show.

Streamlit sends every control's value with every click. On a slow line a value can be one that
the scene has since replaced, and taking it as a change would undo the newer one. So each value
that is put in a control is a numbered turn, and a hidden control sends back the last turn seen.
"""

import secrets
from collections import defaultdict
from typing import Any, NamedTuple

import streamlit as st

from playground.bridge.run import was_sent

CLOCK = "clock"
MOST_UNSEEN = 32


class Sent(NamedTuple):
    turn: int
    value: Any


class Echoes:
    def __init__(self) -> None:
        self._name = secrets.token_hex(4)  # tells this session's turns from an earlier one's
        self._turn = 0
        self._shown: dict[str, list[Sent]] = defaultdict(list)

    def show(self, key: str, value: Any) -> None:
        """A value goes out until the browser has it: a newer run can overtake its message."""
        shown = self._shown[key]
        if not shown or not st.session_state.get(key, value) == shown[-1].value == value:
            self._turn += 1
            self._shown[key] = [*shown[-MOST_UNSEEN:], Sent(self._turn, value)]
        elif was_sent(key) and was_sent(CLOCK) and shown[-1].turn <= (self._seen() or 0):
            return
        st.session_state[key] = value

    def take_change(self, key: str) -> bool:
        """Whether the control's new value is the user's. An echo is put right again."""
        seen, shown = self._seen(), self._shown[key]
        if seen is None:
            st.session_state[key] = shown[-1].value
            return False
        unseen = [entry for entry in shown if entry.turn > seen]
        could_be_echoed = [entry.value for entry in shown[-len(unseen) - 1 :]]
        if key not in st.session_state or st.session_state[key] in could_be_echoed:
            st.session_state[key] = shown[-1].value
            return False
        self._shown[key] = [Sent(seen, st.session_state[key]), *unseen]
        return True

    def _seen(self) -> int | None:
        """The last turn that the browser had, or None if that was another session's."""
        name, turn = (st.session_state.get(CLOCK) or f"{self._name} {self._turn}").split()
        return int(turn) if name == self._name else None

    def show_clock(self) -> None:
        """After the controls, so that a browser which has the turn has their values too."""
        st.session_state[CLOCK] = f"{self._name} {self._turn}"
        st.text_input("Turn", key=CLOCK)
