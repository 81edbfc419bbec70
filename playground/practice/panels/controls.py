"""Choosing an exercise, and handing it to a class."""

from dataclasses import replace
from typing import Any

import streamlit as st

from playground import practice
from playground.id3.scene import ID3Scene
from playground.panels import text
from playground.panels.widgets import choices, control, popover
from playground.practice import KINDS, Assignment
from playground.practice.panels.desk import assignment, go_to, own_data
from playground.practice.panels.sheet import sheet_controls
from playground.work import links, sharing
from playground.work.panels import page_address, save_button, show_link
from playground.work.scene import Scene


def practice_controls() -> None:
    now = assignment()

    def setting(widget: Any, label: str, name: str, **more: Any) -> None:
        def change(value: Any) -> None:
            go_to(replace(assignment(), **{name: value}))

        control(widget, label, f"practice {name}", getattr(now, name), change, **more)

    text.title("Practice")
    setting(
        st.selectbox, "Exercise", "kind", **choices({k: kind.title for k, kind in KINDS.items()})
    )
    yours = "My points" if KINDS[now.kind].part == "knn" else "My table"
    tip = "Your own data is what the Nearest neighbours or the ID3 page holds now."
    setting(st.radio, "Data", "from_own", help=tip, **choices({False: "Made up", True: yours}))
    tip = "The seed: the same number always gives the same exercise."
    setting(st.number_input, "Number", "seed", min_value=0, max_value=practice.LAST_SEED, help=tip)
    popover("Link for a class", lambda: _class_link(now), icon=":material/share:")
    popover("Sheet to hand out", sheet_controls, icon=":material/print:")


def _class_link(now: Assignment) -> None:
    link = now.link(page_address())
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
