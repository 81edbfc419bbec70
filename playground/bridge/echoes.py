"""Telling what the user has put in a control from an echo of what it used to show.

Streamlit sends every control's value with every click. On a slow line a value can be one that
the scene has since replaced, and taking it as a change would undo the newer one. So each value
that is put in a control is a numbered turn, and a hidden control sends back the last turn seen.
"""

import secrets
from collections import defaultdict
from typing import Any, NamedTuple

import streamlit as st

CLOCK = "clock"
MOST_UNSEEN = 32


class Shown(NamedTuple):
    turn: int
    value: Any


class Echoes:
    def __init__(self) -> None:
        self._name = secrets.token_hex(4)  # tells this session's turns from an earlier one's
        self._turn = 0
        self._shown: dict[str, list[Shown]] = defaultdict(list)

    def show(self, key: str, value: Any) -> None:
        shown = self._shown[key]
        if key in st.session_state and shown and st.session_state[key] == shown[-1].value == value:
            return
        self._turn += 1
        self._shown[key] = [*shown[-MOST_UNSEEN:], Shown(self._turn, value)]
        st.session_state[key] = value

    def take_change(self, key: str) -> bool:
        """Whether the control's new value is the user's. An echo is put right again."""
        name, _, turn = (st.session_state.get(CLOCK) or "").partition(" ")
        is_foreign = name not in ("", self._name)
        seen, shown = int(turn or self._turn), self._shown[key]
        unseen = [entry for entry in shown if entry.turn > seen]
        could_be_echoed = [entry.value for entry in shown[-len(unseen) - 1 :]]
        if is_foreign or key not in st.session_state or st.session_state[key] in could_be_echoed:
            st.session_state[key] = shown[-1].value
            return False
        self._shown[key] = [Shown(seen, st.session_state[key]), *unseen]
        return True

    def show_clock(self) -> None:
        """After the controls, so that a browser which has the turn has their values too."""
        st.session_state[CLOCK] = f"{self._name} {self._turn}"
        st.text_input("Turn", key=CLOCK)
