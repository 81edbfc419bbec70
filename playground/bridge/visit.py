"""One visitor's session: the workspace, the line to their tab, and the last problem."""

import secrets
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

import streamlit as st

from mlcore import InputError
from mlcore.data import ReadError
from playground.bridge.echoes import Echoes
from playground.bridge.monitor import Monitor
from playground.bridge.run import uninterrupted
from playground.tables.source import Source
from playground.work.host import host_limits
from playground.work.memory import Stopped
from playground.work.pieces import Packer
from playground.work.workspace import Workspace


@dataclass
class Refusal:
    """A file that was not taken, kept so that it can be read another way."""

    file: Source
    error: ReadError
    over: object  # it is offered only while the page still has this table


@dataclass
class WantedFile:
    """A download. It is written at the end of the run, after all that was done before the press."""

    name: str
    mime: str
    write: Callable[[], bytes]

    def written(self, number: int) -> dict[str, Any]:
        return {"n": number, "name": self.name, "mime": self.mime, "content": self.write()}


@dataclass
class Visit:
    workspace: Workspace
    page: str = "knn"
    address: dict[str, str] = field(default_factory=dict)  # the page's query parameters
    problem: str | None = None
    refused: Refusal | None = None
    echoes: Echoes = field(default_factory=Echoes)

    session: str = field(default_factory=lambda: secrets.token_hex(8))
    restored: bool = False  # whether the tab has handed over its work
    applied: int = 0  # the number of the tab's last event
    runs: int = 0
    packer: Packer = field(default_factory=Packer)
    held: dict[str, set[str]] = field(default_factory=dict)  # the pieces that each view has
    wanted_file: WantedFile | None = None
    file: dict[str, Any] | None = None  # sent until the tab says that it has saved it
    next_page: str | None = None
    _has_answered: bool = True

    @cached_property
    def monitor(self) -> Monitor:
        return Monitor(self.workspace.limits.seconds)

    def begin_action(self) -> None:
        """What was said of the last action no longer holds, unless it has yet to be shown."""
        if self._has_answered:
            self._has_answered, self.problem = False, None
            self.workspace.forget_news()

    def end_run(self) -> None:
        self._has_answered = True
        self.monitor.start_afresh()


def visit() -> Visit:
    if "visit" not in st.session_state:
        st.session_state["visit"] = Visit(Workspace(host_limits()))
    return st.session_state["visit"]


def workspace() -> Workspace:
    return visit().workspace


@uninterrupted()
def attempt(action: Callable[..., object], *arguments: Any, **settings: Any) -> None:
    """Do what the user asked. If it cannot be done, say why, and leave the work as it was."""
    current = visit()
    current.begin_action()
    try:
        with current.monitor.over_action():
            action(*arguments, **settings)
    except (InputError, Stopped) as error:
        current.problem = str(error)
