"""The line to the visitor's tab: numbered events come in, and a copy of the work goes out.

The tab owns the work. A session starts without it, and may end at any moment. Two components
carry the line: the `handshake`, first on the page, and the `channel`, last in its live part.
"""

import time
from collections.abc import Callable
from typing import Any

import streamlit as st

from mlcore import InputError
from playground.bridge.component import mount
from playground.bridge.run import uninterrupted
from playground.bridge.visit import Visit, attempt, visit
from playground.work import address, events, keeping
from playground.work.pieces import Packer

WAIT_FOR_WORK = 120  # seconds


def handshake() -> None:
    """What comes through here reruns the whole page, so it reaches any session.

    A tab that was showing another session says so before it reconnects. The run then waits to be
    interrupted by the tab's work, which leaves the page as it stands meanwhile. After a reload the
    run goes on, and the browser shows it only if it has no work: a first visit waits for nothing.
    """
    current = visit()
    current.runs += 1
    heard = mount(
        "handshake",
        "handshake",
        current.runs,
        batch=take_batches,
        left=_ignore,
        stop=_ignore,
    )
    if heard.get("left") not in (None, current.session) and not current.restored:
        deadline = time.monotonic() + WAIT_FOR_WORK
        while time.monotonic() < deadline:
            time.sleep(0.02)
            st.session_state.get("handshake")  # Streamlit interrupts a run only where it is called


def channel() -> None:
    """Mounted after the pictures, because its message tells the browser to send the next batch."""
    current = visit()
    current.runs += 1
    if wanted := current.wanted_file:
        current.wanted_file = None
        attempt(lambda: setattr(current, "file", wanted.written(current.runs)))
    current.end_run()
    body = {
        "run": current.runs,  # makes each message new, so that the browser hears of it
        "copy": copy_for_tab(current),
        "address": address.corrections(current.workspace, current.page, current.address),
        "file": current.file,
    }
    mount("channel", "channel", body, batch=take_batches)


def copy_for_tab(current: Visit) -> dict[str, Any]:
    packer = current.packer
    root = packer.pack(keeping.copy_of(current.workspace))
    pieces, held = packer.pieces(root), current.held.get("copy", set())
    current.held["copy"] = set(pieces)
    fresh = {name: packer.seal(pieces[name]) for name in pieces.keys() - held}
    return {"key": packer.key, "root": root.name, "fresh": fresh}


def _ignore() -> None:
    """For what is read where it is needed: `left` in `handshake`, and `stop` in `run.waiting`."""


@uninterrupted()
def take_batches() -> None:
    for batch in _batches():
        take_batch(visit(), batch)


@uninterrupted()
def press(action: Callable[[], object]) -> None:
    """Streamlit calls a button back before a component, whichever the user touched first."""
    for batch in _batches():
        earlier = [event for event in batch["events"] if event["n"] <= batch["pressed_after"]]
        take_batch(visit(), batch | {"events": earlier})
    attempt(action)


def _batches() -> list[dict[str, Any]]:
    """A move to another page can drop one. It is then not answered, so it comes again."""
    heard = (st.session_state.get(name, {}) for name in ("handshake", "channel"))
    return [state["batch"] for state in heard if state.get("batch")]


def take_batch(current: Visit, batch: dict[str, Any]) -> None:
    if batch["session"] != current.session:
        return  # meant for a session that has ended; it will come again, with the tab's work
    if "work" in batch and not current.restored:
        _restore(current, batch["work"])
    for held in current.held.values():
        held -= set(batch.get("missing", ()))
    if current.file and current.file["n"] <= batch.get("saved", 0):
        current.file = None
    new = [event for event in batch["events"] if event["n"] > current.applied]
    if new:
        current.begin_action()
    for event in new:
        current.applied = event["n"]
        try:
            events.apply(current.workspace, event)
        except InputError as error:
            current.problem = str(error)


def _restore(current: Visit, work: dict[str, Any]) -> None:
    current.restored, current.applied, current.problem = True, work["applied"], None
    current.packer, current.held["copy"] = Packer(work["key"]), set(work["pieces"])
    try:
        keeping.restore(current.workspace, work["key"], work["root"], work["pieces"])
    except InputError as error:
        current.problem = str(error)
        current.held["copy"].clear()
    if not work["returning"]:
        address.forget(current.workspace, current.page, current.address)
