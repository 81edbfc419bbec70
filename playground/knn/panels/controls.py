"""The classifier's settings, and the picture's."""

import math
from functools import partial

import streamlit as st

from playground.bridge.visit import workspace
from playground.knn import edits
from playground.knn.lab import LONGEST_CURVE
from playground.knn.panels.data import data_controls, reading_controls
from playground.knn.scene import MOST_K
from playground.knn.words.answer import DISTANCE_NAMES
from playground.panels import text
from playground.panels.widgets import choices, control, folded, setting
from playground.work.panels import share_button

ANY_P = "Any p"
LONGEST_P_SLIDER = 8.0
DISTANCE_HELP = (
    "The Lp distance, (Σ |aᵢ − bᵢ|ᵖ)^(1/p). Manhattan is p = 1, Euclidean is p = 2, and Chebyshev, "
    "the largest difference, is p = ∞."
)


def knn_controls() -> None:
    data_controls()
    k_and_distance()
    if len(workspace().knn.now.points.features) > 2:
        folded("Features and axes", _features)
    reading_controls()
    folded("Votes and scaling", votes_and_scaling)
    folded("Picture", _picture)
    share_button("knn")


def shown_in_controls() -> object:
    scene = workspace().knn.now
    inside = {"points", "classes", "queries", "selected", "view", "panel", "step", "code"}
    return scene.points.features, [value for name, value in scene if name not in inside]


def k_and_distance() -> None:
    history = workspace().knn
    # A slider forgets its value when its range changes, so each range has a slider of its own.
    most, key = (LONGEST_CURVE, "knn.k") if history.now.k <= LONGEST_CURVE else (MOST_K, "large k")
    setting(
        st.container(key="beside-picture").slider,
        "Neighbours, k",
        "knn.k",
        key=key,
        min_value=1,
        max_value=most,
        help="How many of the nearest points vote. Type a larger k under Votes and scaling.",
    )
    p, powers = history.now.p, {name: p for p, name in DISTANCE_NAMES.items()}
    # Once open, the slider stays while it passes 1 and 2.
    is_open = st.session_state.get("distance") == ANY_P and p != math.inf
    name = ANY_P if is_open else DISTANCE_NAMES.get(p, ANY_P)

    def choose(name: str) -> None:
        history.set(p=powers.get(name, min(history.now.p, LONGEST_P_SLIDER)))

    control(
        st.selectbox,
        "Distance",
        "distance",
        name,
        choose,
        options=[*powers, ANY_P],
        help=DISTANCE_HELP,
    )
    if name == ANY_P:
        control(
            st.slider,
            "p",
            "p slider",
            float(min(p, LONGEST_P_SLIDER)),
            lambda p: history.set(p=p),
            min_value=1.0,
            max_value=LONGEST_P_SLIDER,
            step=0.05,
            help="The ball is a diamond at 1, a circle at 2, and nears a square as p grows.",
        )
        setting(st.number_input, "Or type p", "knn.p", step=0.1, format="%g")


def votes_and_scaling() -> None:
    setting(st.number_input, "Type k", "knn.k", key="typed k", min_value=1, max_value=MOST_K)
    weights = {"uniform": "One each", "distance": "1/d", "distance_squared": "1/d²"}
    tip = "With 1/d or 1/d², a nearer point counts for more."
    setting(st.radio, "Weight of a vote", "knn.weights", help=tip, **choices(weights))
    scales = {"none": "None", "minmax": "Min-max", "standard": "Standard"}
    tip = "Min-max puts each feature between 0 and 1. Standard gives it mean 0 and deviation 1."
    setting(st.radio, "Scaling", "knn.scale", help=tip, **choices(scales))
    ties = {"all": "All of them vote", "first": "Earliest rows, exactly k"}
    tip = "What happens when several points are exactly as far as the k-th nearest."
    setting(st.radio, "Ties for k-th place", "knn.ties", help=tip, **choices(ties))


def _picture() -> None:
    history = workspace().knn
    shadings = {"winner": "By winner", "share": "By vote share", "none": "None"}
    tip = "Each place is shaded as a query there would be classified."
    setting(st.radio, "Shading", "knn.shading", help=tip, **choices(shadings))
    tip = "A point's Voronoi cell is every place that it is nearest to."
    setting(st.toggle, "Voronoi cells", "knn.cells", help=tip)
    if history.now.cells and history.now.k != 1:
        text.quiet("The cells show when k is 1.")
    setting(
        st.toggle, "Snap to grid", "knn.snap", help="Whole numbers, on a plane of 5 to 50 units."
    )
    control(
        st.toggle,
        "Equal axes",
        "equal axes",
        history.now.equal_axes,
        lambda equal: history.edit(history.now.but(equal_axes=equal).fitted_to_view()),
        help="One unit is as long across as up, so a circle looks like one.",
    )


def _features() -> None:
    history = workspace().knn
    scene = history.now
    names = dict(enumerate(scene.points.features))

    def use(features: list[int]) -> None:
        history.edit(edits.use_features(history.now, features))

    def put(place: int, feature: int) -> None:
        history.edit(edits.put_on_axis(history.now, place, feature))

    tip = "Distances use every one of these."
    control(st.multiselect, "Features", "used", list(scene.used), use, help=tip, **choices(names))
    in_use = {feature: names[feature] for feature in scene.used}
    for place, feature in enumerate(scene.drawn):
        label = ("Across", "Up")[place]
        control(st.selectbox, label, label, feature, partial(put, place), **choices(in_use))
