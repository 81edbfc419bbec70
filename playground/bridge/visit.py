"""One visitor's session: the workspace, the line to their tab, and the last problem."""

import secrets
from collections.abc import Callable
from contextvars import ContextVar
from dataclasses import dataclass, field
from typing import Any

import streamlit as st

from mlcore import InputError
from mlcore.data import ReadError
from playground.bridge.echoes import Echoes
from playground.tables.source import Source
from playground.work.host import host_limits
from playground.work.workspace import Workspace


@dataclass
class Refusal:
    """A file that was not taken, kept so that it can be read another way."""

    file: Source
    error: ReadError
    over: object  # it is offered only while the page still has this table


@dataclass
class Visit:
    workspace: Workspace
    page: str = "knn"
    address: dict[str, str] = field(default_factory=dict)  # the page's query parameters
    problem: str | None = None
    refused: Refusal | None = None
    echoes: Echoes = field(default_factory=Echoes)

    session: str = field(default_factory=lambda: secrets.token_hex(8))
    client: str = ""  # the loaded page whose events are being counted
    applied: int = 0
    restored: bool = False
    tab_keeps: bool = True
    runs: int = 0
    held: dict[str, set[str]] = field(default_factory=dict)  # the pieces that each view has


# A newer click stops an action wherever it next touches Streamlit, its session state included.
# So the visit is held here meanwhile, or a table could be read and then never taken.
_acting: ContextVar[Visit | None] = ContextVar("acting", default=None)


def visit() -> Visit:
    if current := _acting.get():
        return current
    if "visit" not in st.session_state:
        st.session_state["visit"] = Visit(Workspace(host_limits()))
    return st.session_state["visit"]


def workspace() -> Workspace:
    return visit().workspace


def attempt(action: Callable[..., object], *arguments: Any, **settings: Any) -> None:
    """Do what the user asked. If it cannot be done, say why, and leave the work as it was."""
    current = visit()
    current.problem = None
    held = _acting.set(current)
    try:
        action(*arguments, **settings)
    except InputError as error:
        current.problem = str(error)
    finally:
        _acting.reset(held)
