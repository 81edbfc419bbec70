"""The kd-tree: built cut by cut, and then searched step by step."""

from typing import Any

import streamlit as st

from mlcore import InputError
from playground.bridge.component import chart, mount
from playground.charts.stepper import set_event, stepper
from playground.charts.style import Figure
from playground.knn import kdtree
from playground.knn.figures.kdtree import building_figure, searching_figure
from playground.knn.figures.plane.cuts import building_layers, searching_layers
from playground.knn.lab import KnnLab
from playground.knn.words import kdtree as words
from playground.panels import text
from playground.panels.present import presenting, shows_controls
from playground.panels.widgets import choices, progress, setting

PHASES = {"build": "Build", "search": "Search"}


def kdtree_layers(lab: KnnLab) -> list[Figure] | None:
    """None if there are no cuts to draw. The reason then stands beside the usual picture."""
    if not lab.scene.has_numeric_axes:
        return None
    try:
        with progress("Building the kd-tree"):
            if lab.scene.kd_phase == "build":
                return building_layers(lab, kdtree.building(lab))
            return searching_layers(lab, kdtree.searching(lab))
    except InputError:
        return None


def kdtree_panel(lab: KnnLab) -> None:
    try:
        kdtree.building(lab)
    except InputError as error:  # not the user's mistake: a kd-tree does not suit every table
        return text.plain(str(error))
    if shows_controls():
        _controls(lab)
    return (_build if lab.scene.kd_phase == "build" else _search)(lab)


def _controls(lab: KnnLab) -> None:
    again = {"kd_step": 0}
    with st.container(horizontal=True, vertical_alignment="center"):
        look: dict[str, Any] = {"horizontal": True, "label_visibility": "collapsed"}
        setting(st.radio, "Build or search", "knn.kd_phase", again, **look, **choices(PHASES))
        if kdtree.off_plane_axes(lab):
            tip = "A kd-tree cuts along every column of numbers in turn. This keeps it in sight."
            setting(st.toggle, "Cut only the plane", "knn.kd_on_plane", again, help=tip)


def _build(lab: KnnLab) -> None:
    state = kdtree.building(lab)
    buttons = stepper("knn", "kd_step", state.place, state.last, words.build_status(state))
    if state.place == state.last and lab.answer:
        buttons["next"] = set_event("knn", kd_phase="search", kd_step=0)
    mount("stepper", "stepper", buttons)
    chart("kd-tree", building_figure(lab, state), "The kd-tree so far")
    text.show("kd-step", words.build_summary(lab, state))
    if not presenting():
        text.show("kd-points", words.build_table(lab, state))
        text.quiet(*words.picture_remarks(lab, state))


def _search(lab: KnnLab) -> None:
    state = kdtree.searching(lab)
    buttons = stepper("knn", "kd_step", state.place, state.last, words.search_status(state))
    if state.place == 0:
        buttons["back"] = set_event("knn", kd_phase="build", kd_step=kdtree.building(lab).last)
    mount("stepper", "stepper", buttons)
    chart("kd-tree", searching_figure(lab, state), "The kd-tree, with the nodes that were visited")
    text.show("kd-step", words.search_summary(lab, state))
    if not presenting():
        text.show("kd-points", words.search_table(lab, state))
        text.quiet(*words.picture_remarks(lab, state))
