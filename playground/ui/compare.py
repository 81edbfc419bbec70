"""The Compare page's controls, and its two planes."""

from typing import Any

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from mlcore.id3 import leaf_boxes
from playground.explain.compare import comparison_remarks, score_line
from playground.explain.words import count
from playground.figures.compare import tree_layers
from playground.scene.compare import CompareLab
from playground.ui import text
from playground.ui.id3.picture import other_tree
from playground.ui.knn.controls import k_and_distance, votes_and_scaling
from playground.ui.knn.data import sample_menu
from playground.ui.knn.plane import is_heavy, plane
from playground.ui.sharing import share_button
from playground.ui.site import reveal_button
from playground.ui.visit import workspace
from playground.ui.widgets import folded, progress, setting


def compare_controls() -> None:
    sample_menu()
    tip = "A tree cuts only along the axes. Euclidean distance does not notice a rotation."
    setting(st.slider, "Rotate", "compare.rotation", max_value=90, step=5, format="%d°", help=tip)
    tip = "A tree does not notice a stretch. Distances do, unless the features are scaled."
    stretch = {"min_value": 1, "max_value": 10, "format": "×%d"}
    setting(st.slider, "Stretch across", "compare.stretch", help=tip, **stretch)
    k_and_distance()
    depth = {"min_value": 1, "placeholder": "None"}
    setting(st.number_input, "The tree's depth limit", "compare.max_depth", **depth)
    folded("Votes and scaling", votes_and_scaling)
    share_button("knn", "compare")


def compare_stage() -> None:
    space = workspace()
    lab, editable = space.compare_lab(), not space.controls_hidden
    reveal = not space.answers_hidden and lab.knn.fitted is not None
    shared: dict[str, Any] = {"to": "compare", "editable": editable, "reveal": reveal}
    left, right = st.container(key="planes").columns(2)
    with left:
        plane(lab.knn, **shared)
    with progress("Growing the trees", heavy=is_heavy(lab.knn)):
        view = lab.knn.scene.view
        boxes = (
            leaf_boxes(lab.tree, lab.names[0], lab.names[1], view[:2], view[2:]) if reveal else []
        )
        with right:
            layers = tree_layers(lab, boxes) if reveal else None
            plane(lab.knn, name="tree-plane", toolbar=False, layers=layers, boxes=boxes, **shared)
        if reveal:
            _scores(lab, left, right)
    if space.answers_hidden:
        reveal_button()
    elif not reveal:
        text.plain("There are no points yet. Click on either plane to add some, or load a sample.")
    else:
        text.quiet(*comparison_remarks(space.knn.now))
        styles = {number: (number, name) for number, name in enumerate(space.knn.now.classes)}
        status = "Point at a leaf to light its rectangle."
        other_tree("compared", lab.tree, status=status, styles=styles)


def _scores(lab: CompareLab, left: DeltaGenerator, right: DeltaGenerator) -> None:
    by_knn, by_tree = lab.scores() or (None, None)
    with left:
        text.show("knn-score", score_line(f"KNN, k = {lab.knn.scene.k}", by_knn))
    with right:
        leaves = count(lab.tree.n_leaves_, "leaf", "leaves")
        text.show("tree-score", score_line(f"Tree, {leaves}", by_tree))
