"""An exercise, its answer and its mark."""

import html
from dataclasses import dataclass
from itertools import count

import streamlit as st

from playground.bridge.visit import visit, workspace
from playground.document.blocks import Heading
from playground.id3.panels.picture import other_tree
from playground.knn.lab import KnnLab
from playground.knn.panels.plane import plane
from playground.panels import text
from playground.panels.widgets import button, explained, folded
from playground.practice import KINDS, Assignment, Choice, Exercise, Mark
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


@dataclass
class Attempt:
    exercise: Exercise
    answer: str = ""
    mark: Mark | None = None
    solved: bool = False  # whether the solution is open


def practice_stage() -> None:
    now = assignment()
    own = own_data() if now.from_own else None
    key = (now, own and (own.knn if KINDS[now.kind].part == "knn" else own.tree.scene))
    with explained():
        attempt = workspace().memory.get("attempt", key, lambda: Attempt(now.exercise(own)))
        asked, answered = st.columns([3, 2], gap="medium")
        with asked.container(key="question"):
            _question(now, attempt.exercise)
        with answered.container(key="beside"):
            _answer(now, attempt)
            _next_steps(now, attempt)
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


def _answer(now: Assignment, attempt: Attempt) -> None:
    key, name = attempt.exercise.key, f"answer {now}"

    def check() -> None:
        attempt.answer = st.session_state[name] or ""
        attempt.mark = key.mark(attempt.answer)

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
            st.text_input(label, attempt.answer, LONGEST_ANSWER, key=name, autocomplete="off")
        st.form_submit_button("Check", type="primary", on_click=check)
    st.html(_mark_html(attempt.mark, HOW_TO_ANSWER[type(key)]))


def _mark_html(mark: Mark | None, how_to: str) -> str:
    if mark is None:
        return f'<p class="mark unmarked" data-testid="mark">{how_to}</p>'
    words = f'<span aria-hidden="true">{SIGNS[mark.verdict]}</span>{html.escape(mark.text)}'
    return f'<p class="mark {mark.verdict}" role="alert" data-testid="mark">{words}</p>'


def _next_steps(now: Assignment, attempt: Attempt) -> None:
    with st.container(horizontal=True, gap="xsmall"):
        button("Next exercise", lambda: go_to(assignment().later()))
        label = "Hide the solution" if attempt.solved else "Worked solution"
        button(label, lambda: setattr(attempt, "solved", not attempt.solved), key="solve")
        tip = "It takes the place of your work on that page. Undo, there, brings your work back."
        if st.button("Open in the lab", help=tip):
            open_in_lab(attempt.exercise)
    if attempt.solved:
        text.show("solution", attempt.exercise.solution())
