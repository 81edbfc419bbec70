"""The teacher's sheet: what is on it, and its three files."""

import secrets
from collections.abc import Callable
from functools import partial
from typing import Any

import streamlit as st

from playground.bridge.visit import workspace
from playground.document.words import count
from playground.panels import text
from playground.panels.widgets import button, choices, control, download, explained, progress
from playground.practice import KINDS
from playground.practice.panels.desk import assignment, own_data
from playground.practice.sheets import answer_key, make_sheet, moodle_xml, question_sheet
from playground.practice.sheets.sheet import (
    LAST_NUMBER,
    LONGEST_TITLE,
    MOST_QUESTIONS,
    VERSIONS,
    Made,
)
from playground.work.panels import page_address

WIDTH = 560
GO_ON = "The questions made so far are kept. Press Try again to go on, or ask for fewer."


def sheet_controls() -> None:
    desk, now = workspace().practice, assignment()

    def change(**changes: Any) -> None:
        desk.set(sheet=desk.now.sheet.but(**changes))

    def draw_again() -> None:
        """A number that a student could guess would give them the key."""
        change(number=1 + secrets.randbelow(LAST_NUMBER))

    def setting(widget: Any, label: str, name: str, **more: Any) -> None:
        value = getattr(desk.now.sheet, name)
        shown = list(value) if isinstance(value, tuple) else value
        control(widget, label, f"sheet {name}", shown, lambda to: change(**{name: to}), **more)

    if not desk.now.sheet.number:
        draw_again()
    with st.container(width=WIDTH, key="sheet"):
        with st.container(horizontal=True):
            setting(st.text_input, "Title", "title", max_chars=LONGEST_TITLE)
            titles = choices({name: kind.title for name, kind in KINDS.items()})
            setting(st.multiselect, "Kinds", "kinds", placeholder=KINDS[now.kind].title, **titles)
        with st.container(horizontal=True):
            setting(st.number_input, "Questions", "length", min_value=1, max_value=MOST_QUESTIONS)
            setting(st.number_input, "Versions", "versions", min_value=1, max_value=len(VERSIONS))
            tip = "The same number gives the same sheet again. Keep it from your students."
            limits = {"min_value": 1, "max_value": LAST_NUMBER}
            setting(st.number_input, "Sheet number", "number", help=tip, **limits)
        files = st.container()
        button("Other questions", draw_again)
        with files, explained():
            _files(now.kind, now.from_own)


def _files(kind: str, from_own: bool) -> None:
    plan, own = workspace().practice.now.sheet, own_data() if from_own else None
    untitled = plan.but(title="", kinds=plan.kinds or (kind,))
    memory, data = workspace().memory, own and (own.knn, own.tree.scene)
    made: Made = memory.get("sheet's exercises", (plan.number, untitled.kinds, data), dict)
    with progress("Making the sheet", GO_ON):
        sheet = memory.get("sheet", (untitled, data), lambda: make_sheet(untitled, own, made))
    title, page = plan.title.strip() or "Exercises", page_address()
    text.notice(*sheet.notes)
    with st.container(horizontal=True, gap="xsmall"):
        for label, name, mime, write in (
            ("Exercises", "exercises.html", "text/html", lambda: question_sheet(sheet, title)),
            ("Answer key", "answer-key.html", "text/html", lambda: answer_key(sheet, title, page)),
            ("Moodle XML", "moodle.xml", "application/xml", lambda: moodle_xml(sheet, title)),
        ):
            download(label, partial(_encoded, write), name, mime)
    text.quiet(
        f"Download {count(len(sheet.versions[0]), 'question')} to print. "
        "The key and the Moodle file hold the answers."
    )


def _encoded(write: Callable[[], str]) -> bytes:
    return write().encode()
