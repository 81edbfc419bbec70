"""Which exercise is open, and whose data it is made from."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace

import streamlit as st

from mlcore import InputError
from playground.bridge.visit import visit, workspace
from playground.knn.lab import KnnLab
from playground.panels import site
from playground.practice import Assignment, Exercise, Own


@dataclass
class Desk:
    """What the page keeps while the visitor is on another."""

    assignment: Assignment = field(default_factory=Assignment)
    # For each part of the scene: the exercise that was opened there, and the data it covered.
    covered: dict[str, tuple[object, Own]] = field(default_factory=dict)


def current_desk() -> Desk:
    return st.session_state.setdefault("desk", Desk())


def assignment() -> Assignment:
    """The exercise in the address, or else the last one."""
    desk, address = current_desk(), visit().address
    if address.keys() & {"kind", "seed", "data"}:
        try:
            desk.assignment = Assignment.in_address(address)
        except InputError as error:
            visit().problem = str(error)
            go_to(desk.assignment)
    return desk.assignment


def go_to(to: Assignment) -> None:
    """A link's scene leaves the address: it is open by now, and would be opened again."""
    site.go_to(to.address)


@st.fragment(run_every=0.5)
def write_address_soon(runs: Iterator[int]) -> None:
    """Written on arrival, it would go into the history of the page just left, as a link there."""
    if next(runs):
        go_to(assignment())
        st.rerun()


def own_data() -> Own:
    """The user's data, even while an exercise that was opened in a lab lies on top of it."""
    space, covered = workspace(), current_desk().covered
    own = Own(space.knn.now, space.id3_lab())
    for part, data in (("knn", own.knn.points), ("id3", own.tree.scene.data)):
        if part in covered and covered[part][0] == data:
            own = replace(own, **{part: getattr(covered[part][1], part)})
    return own


def open_in_lab(exercise: Exercise) -> None:
    lab = exercise.lab
    if isinstance(lab, KnnLab):
        current_desk().covered["knn"] = (lab.scene.points, own_data())
    else:
        current_desk().covered["id3"] = (lab.scene.data, own_data())
    workspace().open(exercise.scene)
    st.switch_page(site.script("knn" if isinstance(lab, KnnLab) else "id3"))
