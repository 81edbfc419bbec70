"""The classifier's settings, and the picture's."""

import math
from collections.abc import Mapping
from functools import partial
from typing import Any

import streamlit as st

from mlcore.knn import (
    METRICS,
    NAMED_POWERS,
    SCALES,
    TIE_RULES,
    WEIGHTINGS,
    metrics_for,
    read_features,
)
from playground.bridge.visit import workspace
from playground.knn import edits
from playground.knn.evaluation import LONGEST_CURVE
from playground.knn.lab import complete_rows
from playground.knn.panels.data import data_controls, upload_box
from playground.knn.scene import MOST_K, KnnScene
from playground.knn.words.answer import distance_name
from playground.panels import text
from playground.panels.widgets import choices, control, folded, setting
from playground.tables.panels.columns import column_controls
from playground.work.panels import share_button

ANY_P = "Any p"
LONGEST_P_SLIDER = 8.0
ROWS_TO_JUDGE_BY = 5000  # a distance that a later row does not fit is refused when chosen


def knn_controls() -> None:
    data_controls()
    k_and_distance()
    upload_box()
    folded("Votes and scaling", votes_and_scaling)
    folded("Picture", _picture)
    column_controls("knn")
    share_button("knn")


def shown_in_controls() -> object:
    scene = workspace().knn.now
    inside = {"data", "points", "erased", "first_row", "classes", "queries", "selected", "view"}
    inside |= {"panel", "step", "code", "picture"}
    return scene.data.reading, [value for name, value in scene if name not in inside]


def k_and_distance() -> None:
    history = workspace().knn
    # A slider forgets its value when its range changes, so each range has a slider of its own.
    most, key = (
        (LONGEST_CURVE, "knn.k") if history.now.settings.k <= LONGEST_CURVE else (MOST_K, "large k")
    )
    setting(
        st.container(key="beside-picture").slider,
        "Neighbours, k",
        "knn.k",
        key=key,
        min_value=1,
        max_value=most,
        help="How many of the nearest points vote. Type a larger k under Votes and scaling.",
    )
    _distance()


def _distance() -> None:
    history = workspace().knn
    settings = history.now.settings
    offered = _distances(history.now)
    # Once open, the slider stays while it passes 1 and 2.
    is_open = st.session_state.get("distance") == ANY_P and settings.p != math.inf
    name = distance_name(settings)
    if "p" in METRICS[settings.metric].settings and (is_open or name not in offered):
        name = ANY_P

    def choose(name: str) -> None:
        history.set(**offered[name])

    tip = "\n\n".join(
        f"**{metric.title}**: ${metric.formula}$. {metric.about}" for metric in METRICS.values()
    )
    tip += "\n\nOnly those that fit the table's columns are offered."
    control(st.selectbox, "Distance", "distance", name, choose, options=list(offered), help=tip)
    if name == ANY_P:
        control(
            st.slider,
            "p",
            "p slider",
            float(min(settings.p, LONGEST_P_SLIDER)),
            lambda p: history.set(p=p),
            min_value=1.0,
            max_value=LONGEST_P_SLIDER,
            step=0.05,
            help="The ball is a diamond at 1, a circle at 2, and nears a square as p grows.",
        )
        setting(st.number_input, "Or type p", "knn.p", step=0.1, format="%g")


def _distances(scene: KnnScene) -> dict[str, dict[str, Any]]:
    """The settings for each distance that fits the columns, and for the one in use."""
    rows = complete_rows(scene)[:ROWS_TO_JUDGE_BY]
    fitting = metrics_for(
        read_features(scene.points.frame(scene.points.values[rows])) if len(rows) else []
    )
    offered: dict[str, dict[str, Any]] = {}
    for name, metric in METRICS.items():
        if name not in (*fitting, scene.settings.metric):
            continue
        if "p" in metric.settings:
            powers = {title: p for p, title in NAMED_POWERS.items()}
            powers[ANY_P] = min(scene.settings.p, LONGEST_P_SLIDER)
            offered |= {title: {"metric": name, "p": p} for title, p in powers.items()}
        else:
            offered[metric.title] = {"metric": name}
    return offered


def votes_and_scaling() -> None:
    settings = workspace().knn.now.settings
    metric = METRICS[settings.metric]
    if "scale" in metric.settings:
        _choice("Scaling", "knn.scale", SCALES, "rule")
    else:
        text.quiet(f"{metric.title} distance takes no scaling.")
    _choice("Weight of a vote", "knn.weights", WEIGHTINGS, "about")
    if "bandwidth" in WEIGHTINGS[settings.weights].settings:
        tip = "A neighbour at this distance counts 0.607, and one at twice it 0.135."
        setting(st.number_input, "Bandwidth, h", "knn.bandwidth", step=0.1, format="%g", help=tip)
    tip = "What happens when several points are exactly as far as the k-th nearest."
    setting(st.radio, "Ties for k-th place", "knn.ties", help=tip, **choices(TIE_RULES))
    setting(st.number_input, "Type k", "knn.k", key="typed k", min_value=1, max_value=MOST_K)


def _choice(label: str, path: str, records: Mapping[str, Any], explanation: str) -> None:
    titles = {name: record.title for name, record in records.items()}
    tip = "\n\n".join(f"**{r.title}**: {getattr(r, explanation)}" for r in records.values())
    setting(st.radio, label, path, help=tip, horizontal=True, **choices(titles))


def _picture() -> None:
    history = workspace().knn
    if len(history.now.points.features) > 2:
        _axes()
    shadings = {"winner": "By winner", "share": "By vote share", "none": "None"}
    if history.now.predicts_numbers:
        shadings = {history.now.shading.replace("none", "winner"): "By prediction", "none": "None"}
    tip = "Each place is shaded by the answer that a query would get there."
    setting(st.radio, "Shading", "knn.shading", help=tip, **choices(shadings))
    if not history.now.has_numeric_axes:
        return
    tip = "A point's Voronoi cell is every place that it is nearest to."
    setting(st.toggle, "Voronoi cells", "knn.cells", help=tip)
    if history.now.cells and history.now.settings.k != 1:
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


def _axes() -> None:
    history = workspace().knn
    scene = history.now
    names = dict(enumerate(scene.points.features))

    def put(place: int, feature: int) -> None:
        history.edit(edits.put_on_axis(history.now, place, feature))

    for place, feature in enumerate(scene.drawn):
        label = ("Across", "Up")[place]
        control(st.selectbox, label, label, feature, partial(put, place), **choices(names))
