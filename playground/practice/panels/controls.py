"""Choosing an exercise, and handing it to a class."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any
from urllib.parse import urlencode

import streamlit as st

from playground import practice
from playground.bridge.visit import workspace
from playground.id3.scene import ID3Scene
from playground.panels import text
from playground.panels.widgets import choices, control, download, explained, popover, progress
from playground.practice import KINDS, Assignment
from playground.practice.panels.desk import assignment, go_to, own_data
from playground.practice.sheet import Sheet
from playground.work import links, sharing
from playground.work.panels import page_address, save_button, show_link
from playground.work.scene import Scene

USUAL_SHEET = 6
MOST_ON_A_SHEET = 30


def practice_controls() -> None:
    now = assignment()

    def setting(widget: Any, label: str, name: str, **more: Any) -> None:
        def change(value: Any) -> None:
            go_to(replace(assignment(), **{name: value}))

        control(widget, label, f"practice {name}", getattr(now, name), change, **more)

    text.title("Practice")
    setting(st.radio, "Exercise", "kind", **choices({k: kind.title for k, kind in KINDS.items()}))
    yours = "My points" if KINDS[now.kind].part == "knn" else "My table"
    tip = "Your own data is what the Nearest neighbours or the ID3 page holds now."
    setting(st.radio, "Data", "from_own", help=tip, **choices({False: "Made up", True: yours}))
    tip = "The seed: the same number always gives the same exercise."
    setting(st.number_input, "Number", "seed", min_value=0, max_value=practice.LAST_SEED, help=tip)
    popover("Link for a class", lambda: _class_link(now), icon=":material/share:")
    popover("Sheet to print", lambda: _sheet(now), icon=":material/print:")


def _class_link(now: Assignment) -> None:
    link = f"{page_address()}?{urlencode(now.address)}"
    if not now.from_own:
        show_link(link)
        text.quiet("Everyone who opens it gets this exercise, and the same ones after it.")
        return
    own = own_data()
    table = ID3Scene(
        title=own.tree.scene.title, data=own.tree.scene.data, notation=own.tree.scene.notation
    )
    whole_scene = Scene(knn=own.knn) if KINDS[now.kind].part == "knn" else Scene(id3=table)
    scene = sharing.shared(whole_scene)
    packed = links.pack(scene)
    if packed and len(whole := f"{link}&scene={packed}") <= links.LONGEST_LINK:
        show_link(whole)
        text.quiet("The link holds all the table in use, not only what is shown here.")
        return
    text.notice(
        "Your data is too much for a link. Hand out the scene file. Students open it under "
        "Share or save, then choose this exercise, data and number."
    )
    save_button(scene)


def _sheet(now: Assignment) -> None:
    kept: dict[str, Any] = {"persist_state": "session"}
    with st.container(horizontal=True, vertical_alignment="bottom", width=400):
        label = f"Exercises, from number {now.seed}"
        length = st.number_input(label, 1, MOST_ON_A_SHEET, USUAL_SHEET, key="sheet length", **kept)
        mixed = st.checkbox("Mix all the kinds", key="sheet mixed", **kept)
    kinds, own = list(KINDS) if mixed else [now.kind], own_data()
    key = (now, length, mixed, own.knn, own.tree.scene)
    with explained(), st.container(horizontal=True, gap="xsmall", width=400):
        with progress("Making the sheet"):
            make = partial(practice.series, now, kinds, length, own)
            sheet = workspace().memory.get("sheet", key, make)
        for label, name, write in (
            ("Download the exercises", "exercises.html", practice.question_sheet),
            ("Download the answer key", "answer-key.html", practice.answer_key),
        ):
            download(label, partial(_encoded, write, sheet), name, "text/html")


def _encoded(write: Callable[[Sheet], str], sheet: Sheet) -> bytes:
    return write(sheet).encode()
