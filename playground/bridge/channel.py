"""The line to the visitor's tab: numbered events come in, and a copy of the scene goes out."""

from typing import Any

import streamlit as st

from mlcore import InputError
from playground.bridge import wire
from playground.bridge.component import mount
from playground.bridge.visit import Visit, visit
from playground.work import events, keeping, links


def channel() -> None:
    """Mounted after the pictures, because its message tells the browser to send the next batch."""
    current = visit()
    current.runs += 1
    space = current.workspace
    outdated = sorted(links.parameters_of(current.page)) if space.has_left_link else []
    mount(
        "channel", "channel", {"copy": keeping.copy_for_tab(space), "outdated": outdated}, _on_batch
    )


def _on_batch() -> None:
    if batch := st.session_state["channel"].get("batch"):
        take_batch(visit(), batch)


def take_batch(current: Visit, batch: dict[str, Any]) -> None:
    if batch["session"] != current.session:
        return  # meant for a session that has ended; it will come again, with the tab's copy
    if batch["client"] != current.client:
        current.client, current.applied = batch["client"], 0
    if batch.get("missing"):
        current.held.clear()
    current.tab_keeps = batch.get("keeps", True)
    if batch.get("restore") and not current.restored:
        _restore(current, batch["restore"])
    new = [event for event in batch["events"] if event["n"] > current.applied]
    if new:
        current.problem = None
    for event in new:
        current.applied = event["n"]
        try:
            events.apply(current.workspace, event)
        except InputError as error:
            current.problem = str(error)


def _restore(current: Visit, kept: dict[str, Any]) -> None:
    current.restored = True
    try:
        keeping.restore(
            current.workspace, wire.decode(kept["body"], kept["pieces"]), kept["returning"]
        )
    except (KeyError, TypeError, ValueError) as error:
        cause = error if isinstance(error, InputError) else "Its stored copy is damaged."
        current.problem = f"Your earlier work could not be restored. {cause}"
