"""Which exercise is open, and whose data it is made from."""

from collections.abc import Iterator
from typing import Any

import streamlit as st

from mlcore import InputError
from playground.bridge.visit import visit, workspace
from playground.id3.lab import ID3Lab
from playground.panels import site
from playground.practice import Assignment, Exercise, Own
from playground.practice.desk import Attempt


def assignment() -> Assignment:
    """The exercise in the address, or else the last one."""
    desk, address = workspace().practice, visit().address
    if address.keys() & {"kind", "seed", "data"}:
        try:
            desk.set(assignment=Assignment.in_address(address))
        except InputError as error:
            visit().problem = str(error)
            go_to(desk.now.assignment)
    return desk.now.assignment


def go_to(to: Assignment) -> None:
    """A link's scene leaves the address: it is open by now, and would be opened again."""
    site.go_to(to.address)


@st.fragment(run_every=0.5)
def write_address_soon(runs: Iterator[int]) -> None:
    """Written on arrival, it would go into the history of the page just left, as a link there."""
    if next(runs):
        go_to(assignment())
        st.rerun()


def attempt_at(exercise: Exercise) -> Attempt:
    return workspace().practice.now.attempt_at(exercise.fingerprint)


def record(exercise: Exercise, **changes: Any) -> None:
    desk = workspace().practice
    desk.set(attempt=desk.now.attempt_at(exercise.fingerprint).but(**changes))


def own_data() -> Own:
    """The user's data, even while an exercise that was opened in a lab lies on top of it."""
    space = workspace()
    tree = ID3Lab(space.id3.before_exercises(), space.limits, space.memory.within("id3"))
    return Own(space.knn.before_exercises(), tree)


def open_in_lab(exercise: Exercise) -> None:
    workspace().open(exercise.scene, "exercise")
    site.open_page(exercise.scene.page)
