"""An exercise, its answer and its mark."""

import html
import zlib
from functools import partial
from itertools import count
from typing import Any

import streamlit as st

from playground.bridge.visit import visit, workspace
from playground.document.blocks import Heading
from playground.document.render import to_html
from playground.id3.panels.picture import other_tree
from playground.knn.lab import KnnLab
from playground.knn.panels.plane import plane
from playground.panels import text
from playground.panels.widgets import button, explained, folded
from playground.practice import KINDS, Assignment, Choice, Exercise, Mark
from playground.practice.desk import Attempt
from playground.practice.marking import LONGEST_ANSWER, Bits, Count
from playground.practice.panels.desk import (
    assignment,
    go_to,
    open_in_lab,
    own_data,
    write_address_soon,
)

HOW_TO_ANSWER = {
    Choice: "Work it out on paper, then choose. If answers tie, any of them is right.",
    Count: "Work it out on paper. A point is an error if the vote is not for its own class.",
    Bits: "Work it out on paper, to three decimals. A fraction or a decimal comma is fine.",
}
SIGNS = {"right": "✓", "wrong": "✗", "hint": "?"}


def practice_stage() -> None:
    now = assignment()
    own = own_data() if now.from_own else None
    key = (now, own and (own.knn if KINDS[now.kind].part == "knn" else own.tree.scene))
    with explained():
        exercise = workspace().memory.get("exercise", key, lambda: now.exercise(own))
        asked, answered = st.columns([3, 2], gap="medium")
        with asked.container(key="question"):
            _question(now, exercise)
        with answered.container(key="beside"):
            attempt = _attempt_at(exercise)
            _answer(exercise, attempt)
            _next_steps(exercise, attempt)
    if now != Assignment.in_address(visit().address):
        write_address_soon(count())


def _question(now: Assignment, exercise: Exercise) -> None:
    lab = exercise.lab
    text.show("exercise", [Heading(exercise.question), *exercise.given])
    if isinstance(lab, KnnLab):
        with st.container(key="figures", horizontal=True):
            plane(lab, to=None, editable=False, reveal=False)
            text.show("data", exercise.data)
    elif now.kind == "follow":
        other_tree("exercise-tree", lab.tree, short=True)
        folded("The tree as text", lambda: text.show("data", exercise.data))
    else:
        text.show("data", exercise.data)


def _attempt_at(exercise: Exercise) -> Attempt:
    """The student's attempt, unless it was at another exercise."""
    asked = to_html([Heading(exercise.question), *exercise.given, *exercise.data])
    fresh = Attempt(exercise=f"{zlib.crc32(asked.encode(errors='replace')):x}")
    kept = workspace().practice.now.attempt
    return kept if kept.exercise == fresh.exercise else fresh


def _change(attempt: Attempt, **changes: Any) -> None:
    desk = workspace().practice
    latest = desk.now.attempt if desk.now.attempt.exercise == attempt.exercise else attempt
    desk.set(attempt=latest.but(**changes))


def _answer(exercise: Exercise, attempt: Attempt) -> None:
    key, name = exercise.key, f"answer {attempt.exercise}"

    def check() -> None:
        _change(attempt, answer=st.session_state[name] or "")

    with (
        st.form("answer form", border=False),
        st.container(horizontal=True, vertical_alignment="bottom"),
    ):
        label = text.label(key.label)
        if isinstance(key, Choice):
            chosen = key.options.index(attempt.answer) if attempt.answer in key.options else None
            st.radio(
                label, key.options, chosen, text.label, key=name, horizontal=True, width="stretch"
            )
        else:
            st.text_input(label, attempt.answer or "", LONGEST_ANSWER, key=name, autocomplete="off")
        st.form_submit_button("Check", type="primary", on_click=check)
    mark = None if attempt.answer is None else key.mark(attempt.answer)
    st.html(_mark_html(mark, HOW_TO_ANSWER[type(key)]))


def _mark_html(mark: Mark | None, how_to: str) -> str:
    if mark is None:
        return f'<p class="mark unmarked" data-testid="mark">{how_to}</p>'
    words = f'<span aria-hidden="true">{SIGNS[mark.verdict]}</span>{html.escape(mark.text)}'
    return f'<p class="mark {mark.verdict}" role="alert" data-testid="mark">{words}</p>'


def _next_steps(exercise: Exercise, attempt: Attempt) -> None:
    with st.container(horizontal=True, gap="xsmall"):
        button("Next exercise", lambda: go_to(assignment().later()))
        label = "Hide the solution" if attempt.solved else "Worked solution"
        button(label, partial(_change, attempt, solved=not attempt.solved), key="solve")
        tip = "Your own work on that page is kept, and can be brought back."
        button("Open in the lab", partial(open_in_lab, exercise), help=tip)
    if attempt.solved:
        text.show("solution", exercise.solution())
