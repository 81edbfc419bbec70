"""Building a tree: its picture so far, and the choice at the next node."""

from collections.abc import Callable
from functools import partial

import numpy as np
import streamlit as st

from playground.bridge.visit import workspace
from playground.document.blocks import Grid, Heading
from playground.id3.panels.picture import other_tree
from playground.id3.words.grids import rows_grid
from playground.panels import text
from playground.panels.widgets import button
from playground.practice import Exercise, Mark
from playground.practice.growing import Growing, StudentTree, place_of
from playground.practice.marking import SIGNS
from playground.practice.panels.answer import show_mark
from playground.practice.panels.desk import attempt_at, record

HOW_TO = "Work it out on paper, then choose for the node in bold. If choices tie, any is right."


def show(exercise: Exercise, key: Growing) -> Callable[[], None]:
    """Shows the picture, and gives what stands beside it."""
    choices = attempt_at(exercise).choices
    grown = workspace().memory.get("grown", (key, choices), lambda: key.grow(choices))
    selected = grown.waiting.index if grown.waiting else None
    step, labels = grown.n_decided - 1, grown.labels
    other_tree("exercise-tree", grown.tree, selected=selected, step=step, labels=labels, short=True)
    if grown.moves:
        rows = [[move.place, move.choice, SIGNS[move.mark.verdict]] for move in grown.moves]
        text.show("moves", [Grid(["Node", "Your choice", "Mark"], rows)])
    return partial(_choices, exercise, key, grown)


def _choices(exercise: Exercise, key: Growing, grown: StudentTree) -> None:
    def choose(option: str) -> None:
        if key.grow(choices := attempt_at(exercise).choices).waiting:
            record(exercise, choices=(*choices, option))

    def take_back() -> None:
        record(exercise, choices=attempt_at(exercise).choices[:-1])

    node, table = grown.waiting, key.lab.table
    rows = rows_grid(table, np.arange(len(table.y)), len(table.y), node.rows if node else ())
    text.show("node-rows", [Heading(place_of(node) if node else grown.summary, 4), *rows])
    # No button is ever disabled or moved, so the keyboard's focus stays where it was.
    with st.container(horizontal=True, gap="xsmall", key="choices"):
        for number, option in enumerate(key.options):
            button(text.label(option), partial(choose, option), key=f"choice {number}")
        button("Take back", take_back)
    marks = [Mark(move.mark.verdict, f"{move.place}. {move.mark.text}") for move in grown.moves]
    show_mark(marks[-1] if marks else None, HOW_TO)
