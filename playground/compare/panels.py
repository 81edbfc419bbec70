"""The Compare page: its controls, and the tree's plane beside KNN's plane or beside the tree."""

from typing import Any

import streamlit as st

from mlcore.id3 import METHODS
from playground.bridge.component import mount
from playground.bridge.visit import workspace
from playground.charts.stepper import set_event, stepper
from playground.compare import words
from playground.compare.figures import tree_layers
from playground.compare.lab import CompareLab
from playground.id3.panels.picture import other_tree
from playground.knn.panels.controls import k_and_distance, votes_and_scaling
from playground.knn.panels.data import sample_menu
from playground.knn.panels.plane import plane
from playground.panels import text
from playground.panels.present import presenting, shows_controls
from playground.panels.site import reveal_button
from playground.panels.widgets import choices, folded, progress, setting, tabs
from playground.work.panels import share_button

BESIDE = {"knn": "KNN and the tree", "tree": "The tree and its cuts"}


def compare_controls() -> None:
    sample_menu()
    tip = "A tree cuts only along the axes. Euclidean distance does not notice a rotation."
    setting(st.slider, "Rotate", "compare.rotation", max_value=90, step=5, format="%d°", help=tip)
    tip = "A tree does not notice a stretch. Distances do, unless the features are scaled."
    stretch: dict[str, Any] = {"min_value": 1, "max_value": 10, "format": "×%d"}
    setting(st.slider, "Stretch across", "compare.stretch", help=tip, **stretch)
    k_and_distance()
    folded("Votes and scaling", votes_and_scaling)
    folded("The tree's method and depth", _growing)
    share_button("knn", "compare")


def _growing() -> None:
    if workspace().knn.now.predicts_numbers:
        text.quiet("The target is a number, so the tree is CART's regression tree.")
    else:
        methods = choices({name: method.title for name, method in METHODS.items()})
        tip = " ".join(f"{method.title}: {method.description}" for method in METHODS.values())
        setting(st.selectbox, "Method", "compare.method", help=tip, **methods)
    depth: dict[str, Any] = {"min_value": 1, "placeholder": "None"}
    tip = "The most tests on the way to a leaf."
    setting(st.number_input, "Depth limit", "compare.max_depth", help=tip, **depth)


def compare_stage() -> None:
    space = workspace()
    lab = space.compare_lab()
    if space.answers_hidden or lab.knn.fitted is None:
        _without_answers(lab)
        return
    with progress("Growing the trees"):
        by_knn, by_tree = lab.scores() or (None, None)
        _top_row(lab)
    with_knn = lab.compare.beside == "knn"
    left, right = st.container(key="planes").columns(2)
    with left:
        if with_knn:
            _plane(lab)
            text.show("knn-score", words.knn_score(lab, by_knn))
        else:
            _tree(lab)
    with right:
        boxes = lab.boxes(lab.step)
        layers = tree_layers(lab, boxes)
        _plane(lab, name="tree-plane", toolbar=not with_knn, layers=layers, boxes=boxes)
        text.show("tree-score", words.tree_score(lab, by_tree))
    if not presenting() or any(lab.turning.changes):
        text.quiet(" ".join(words.remarks(lab)))


def _without_answers(lab: CompareLab) -> None:
    # The same elements in the same places as with answers, or a first click would lose the plane.
    st.container(key="top")
    left, right = st.container(key="planes").columns(2)
    with left:
        _plane(lab, reveal=False)
    with right:
        if workspace().answers_hidden:
            text.show("question", words.question(lab))
            reveal_button()
        else:
            text.plain(lab.knn.refusal)


def _top_row(lab: CompareLab) -> None:
    cuts, last = lab.compare.cuts, len(lab.decisions)
    buttons = stepper(
        "compare", "cuts", last if cuts is None else cuts, last, words.cut_status(lab)
    )
    with st.container(key="top", horizontal=True, vertical_alignment="center"):
        if shows_controls():
            tabs("Beside the tree's plane", "compare.beside", BESIDE)
        mount("stepper", "cuts", buttons | {"last": set_event("compare", cuts=None)})


def _plane(lab: CompareLab, toolbar: bool = True, **more: Any) -> None:
    editable = not workspace().controls_hidden
    plane(lab.knn, to="compare", editable=editable, toolbar=toolbar and not presenting(), **more)


def _tree(lab: CompareLab) -> None:
    scene, cut = lab.knn.scene, lab.last_cut
    classes = () if scene.predicts_numbers else scene.classes
    other_tree(
        "compared", lab.tree, step=lab.step, selected=cut.index if cut else None, classes=classes
    )
