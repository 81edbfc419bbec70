"""An exercise, its answer and its mark."""

from collections.abc import Callable
from functools import partial
from itertools import count

import streamlit as st

from playground.bridge.visit import visit, workspace
from playground.document.blocks import Heading
from playground.id3.panels.picture import other_tree
from playground.knn.lab import KnnLab
from playground.knn.panels.plane import plane
from playground.panels import text
from playground.panels.widgets import button, explained, folded
from playground.practice import KINDS, Assignment, Exercise
from playground.practice.colouring import Colouring
from playground.practice.growing import Growing
from playground.practice.marking import Amount, Count, MultipleChoice
from playground.practice.panels import colouring, growing
from playground.practice.panels.answer import one_answer
from playground.practice.panels.desk import (
    assignment,
    attempt_at,
    go_to,
    open_in_lab,
    own_data,
    record,
    write_address_soon,
)


def practice_stage() -> None:
    now = assignment()
    own = own_data() if now.from_own else None
    key = (now, own and (own.knn if KINDS[now.kind].part == "knn" else own.tree.scene))
    with explained():
        _exercise(workspace().memory.get("exercise", key, lambda: now.exercise(own)))
    if now != Assignment.in_address(visit().address):
        write_address_soon(count())


def _exercise(exercise: Exercise) -> None:
    left, right = st.columns([3, 2], gap="medium")
    asked, beside = left.container(key="question"), right.container(key="beside")
    with asked:
        text.show("exercise", [Heading(exercise.question), *exercise.given])
        match key := exercise.key:
            case Growing():
                answer = growing.show(exercise, key)
            case Colouring():
                answer = colouring.show(exercise, key)
            case _:
                answer = _show(exercise, key)
    with beside:
        answer()
        _next_steps(exercise)


def _show(exercise: Exercise, key: MultipleChoice | Count | Amount) -> Callable[[], None]:
    """Shows the picture or the table, and gives what stands beside it."""
    if exercise.plane and isinstance(exercise.lab, KnnLab):
        with st.container(key="figures", horizontal=True):
            plane(exercise.lab, to=None, editable=False, reveal=False)
            text.show("data", exercise.data)
    elif exercise.tree:
        other_tree("exercise-tree", exercise.tree, short=True)
        folded("The tree as text", lambda: text.show("tree-text", exercise.tree_in_text))
    else:
        text.show("data", exercise.data)

    def beside() -> None:
        if exercise.tree and exercise.data:
            text.show("data", exercise.data)
        one_answer(exercise, key)

    return beside


def _next_steps(exercise: Exercise) -> None:
    solved = attempt_at(exercise).solved
    with st.container(horizontal=True, gap="xsmall"):
        button("Next exercise", lambda: go_to(assignment().later()))
        label = "Hide the solution" if solved else "Worked solution"
        button(label, partial(record, exercise, solved=not solved), key="solve")
        tip = "Your own work on that page is kept, and can be brought back."
        button("Open in the lab", partial(open_in_lab, exercise), help=tip)
    if solved:
        text.show("solution", exercise.solution())
