"""The Compare page's controls, and its two planes."""

from itertools import islice
from typing import Any

import streamlit as st

from playground.bridge.component import mount
from playground.bridge.visit import workspace
from playground.charts.style import class_style
from playground.compare.figures import tree_layers
from playground.compare.lab import CompareLab
from playground.compare.words import (
    branch_line,
    comparison_remarks,
    knn_score,
    question,
    tree_score,
)
from playground.id3.panels.picture import other_tree
from playground.knn.panels.controls import k_and_distance, votes_and_scaling
from playground.knn.panels.data import sample_menu
from playground.knn.panels.plane import is_heavy, plane
from playground.panels import text
from playground.panels.site import reveal_button
from playground.panels.widgets import folded, progress, setting
from playground.work.panels import share_button

MOST_BRANCHES = 200


def compare_controls() -> None:
    sample_menu()
    tip = "A tree cuts only along the axes. Euclidean distance does not notice a rotation."
    setting(st.slider, "Rotate", "compare.rotation", max_value=90, step=5, format="%d°", help=tip)
    tip = "A tree does not notice a stretch. Distances do, unless the features are scaled."
    stretch: dict[str, Any] = {"min_value": 1, "max_value": 10, "format": "×%d"}
    setting(st.slider, "Stretch across", "compare.stretch", help=tip, **stretch)
    k_and_distance()
    depth: dict[str, Any] = {"min_value": 1, "placeholder": "None"}
    setting(st.number_input, "The tree's depth limit", "compare.max_depth", **depth)
    folded("Votes and scaling", votes_and_scaling)
    share_button("knn", "compare")


def compare_stage() -> None:
    space = workspace()
    lab = space.compare_lab()
    reveal = not space.answers_hidden and lab.knn.fitted is not None
    shared: dict[str, Any] = {"to": "compare", "editable": not space.controls_hidden}
    left, right, side = st.container(key="planes").columns([10, 10, 5])
    with left:
        plane(lab.knn, reveal=reveal, **shared)
    with right, progress("Growing the trees", heavy=is_heavy(lab.knn)):
        boxes = lab.boxes() if reveal else []
        layers = tree_layers(lab, boxes) if reveal else None
        plane(
            lab.knn,
            name="tree-plane",
            toolbar=False,
            reveal=False,
            layers=layers,
            boxes=boxes,
            **shared,
        )
        by_knn, by_tree = (reveal and lab.scores()) or (None, None)
    if space.answers_hidden:
        with side:
            text.show("question", question(space.knn.now, space.compare.now))
            reveal_button()
    elif not reveal:
        text.plain("There are no points yet. Click on either plane to add some, or load a sample.")
    else:
        with left:
            text.show("knn-score", knn_score(lab, by_knn))
        with right:
            text.show("tree-score", tree_score(lab, by_tree))
        with side:
            _outline(lab)
        text.quiet(*comparison_remarks(space.knn.now, space.compare.now.rotation))
        folded(
            "The tree, drawn",
            lambda: other_tree("compared", lab.tree, classes=space.knn.now.classes),
        )


def _outline(lab: CompareLab) -> None:
    lines = []
    for node in islice(lab.tree.nodes(), 0 if lab.tree.root_.is_leaf else 1, MOST_BRANCHES):
        line = {"node": node.index, "depth": node.depth - 1, "text": branch_line(lab, node)}
        style = class_style(int(node.label))
        lines.append(
            line | ({"glyph": style.glyph, "colour": style.colour} if node.is_leaf else {})
        )
    cut = (
        f" These are its first {MOST_BRANCHES} nodes." if lab.tree.n_nodes_ > MOST_BRANCHES else ""
    )
    text.quiet(f"The tree. Point at a leaf to light its rectangle.{cut}")
    mount("outline", "outline", lines)
