"""Drawing the regions: the grid to colour, and what is wrong in it."""

from collections.abc import Callable
from functools import partial

import streamlit as st

from playground.bridge.component import mount
from playground.panels import text
from playground.panels.widgets import button
from playground.practice import Exercise
from playground.practice.colouring import CELLS, STEPS, Colouring
from playground.practice.panels.answer import show_mark
from playground.practice.panels.desk import attempt_at, record

KEYS = "The arrow keys move, and the number keys colour."
HOW_TO = f"Work it out on paper. Choose a class, then click its cells. {KEYS}"


def show(exercise: Exercise, key: Colouring) -> Callable[[], None]:
    """Shows the grid, and gives what stands beside it."""
    attempt, scene = attempt_at(exercise), key.lab.scene
    marked = attempt.marked or {}
    # A cell is crossed until it is given another colour.
    missed = key.missed(marked) if len(marked) == len(CELLS) else []
    missed = [cell for cell in missed if attempt.colours[cell] == marked[cell]]
    places = {name: place for place, name in enumerate(scene.classes)}
    points = {cell: {"number": n, "colour": label} for cell, (n, label) in key.points.items()}
    body = {
        "exercise": exercise.fingerprint,
        "label": f"Cells to colour. {KEYS}",
        "axes": scene.points.features,
        "steps": list(STEPS),
        "classes": [
            {"name": name, "colour": style.colour, "glyph": style.glyph}
            for name, style in zip(scene.classes, scene.styles, strict=True)
        ],
        "cells": [
            {
                "name": cell,
                "colour": places.get(attempt.colours.get(cell, "")),
                "point": points.get(cell),
                "wrong": cell in missed,
            }
            for cell in CELLS
        ],
    }
    with st.container(key="figures", horizontal=True):
        mount("cells", "cells", body)
        text.show("data", exercise.data)
    return partial(_marks, exercise, key, missed)


def _marks(exercise: Exercise, key: Colouring, missed: list[str]) -> None:
    def check() -> None:
        record(exercise, marked=attempt_at(exercise).colours)

    with st.container(horizontal=True, gap="xsmall"):
        button("Check", check, type="primary")
        button("Clear the grid", partial(record, exercise, colours={}, marked=None))
    attempt = attempt_at(exercise)
    is_current = attempt.marked == attempt.colours or missed
    show_mark(key.mark(attempt.marked or {}) if is_current else None, HOW_TO)
    if missed:
        text.show("reasons", [key.reasons(missed)])
