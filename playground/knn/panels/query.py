"""The selected query's values: in one box if they are a few numbers, or column by column."""

from collections.abc import Sequence
from functools import partial
from typing import Any

import streamlit as st

from mlcore.kinds import MISSING
from playground.bridge.visit import workspace
from playground.document.words import text_columns
from playground.knn import edits
from playground.knn.points import Points
from playground.knn.scene import KnnScene
from playground.knn.words.answer import coordinates
from playground.panels import paging, text
from playground.panels.widgets import button, choices, control, folded

MOST_IN_ONE_BOX = 3
MOST_UNFOLDED = 12
COLUMNS_ON_A_PAGE = 24
MOST_CHOICES = 1000  # any other can be typed
NARROWEST_BOX, WIDEST_BOX = 93, 195  # four in a row on a laptop, or two


def fits_one_box(scene: KnnScene) -> bool:
    return len(scene.points.features) <= MOST_IN_ONE_BOX and not scene.points.codes


def query_controls(scene: KnnScene) -> None:
    history, query, features = workspace().knn, scene.query, scene.points.features
    in_one_box = fits_one_box(scene)
    if query and not in_one_box:
        if len(features) <= MOST_UNFOLDED:
            _columns(scene)
        else:
            folded("The query's values", partial(_columns, scene))
    with st.container(horizontal=True, wrap=False, vertical_alignment="bottom", gap="xsmall"):
        if query and len(scene.queries) > 1:
            names = choices({query.id: query.name for query in scene.queries})
            control(st.selectbox, "Query", "query", query.id, _select, width=90, **names)
        if in_one_box:
            _one_box(scene)
        if query or not in_one_box:
            tip = "Another query, to change or drag."
            button(
                "Copy" if query else "New query",
                lambda: history.edit(edits.copy_query(history.now)),
                help=tip,
            )
        if query:
            button("Remove", lambda: history.edit(edits.erase_query(history.now, query.id)))


def _select(query_id: int) -> None:
    workspace().knn.set(selected=query_id)


def _one_box(scene: KnnScene) -> None:
    history, query = workspace().knn, scene.query
    control(
        st.text_input,
        text.label(
            f"{query.name if query else 'Query'} is at ({', '.join(scene.points.features)})"
        ),
        "query at",
        edits.query_text(scene),
        lambda typed: history.edit(edits.type_query(history.now, typed)),
        placeholder=f"such as {coordinates([0.7] * len(scene.points.features))}",
    )


def _columns(scene: KnnScene) -> None:
    history, points = workspace().knn, scene.points

    def enter(name: str, typed: str) -> None:
        history.edit(edits.type_query_value(history.now, name, typed))

    typed = edits.typed_values(scene)
    shown = paging.page("columns", len(points.features), COLUMNS_ON_A_PAGE)
    width = _box_width(points, shown)
    row: dict[str, Any] = {"horizontal": True, "vertical_alignment": "bottom", "gap": "xsmall"}
    with st.container(key="query-columns", **row):
        for feature in shown:
            name, value = points.features[feature], typed[feature]
            field = (
                text.label(points.titles[feature]),
                f"query {name}",
                value,
                partial(enter, name),
            )
            if (known := points.categories[feature]) is None:
                control(st.text_input, *field, width=width)
            else:
                options = list(dict.fromkeys([*known[:MOST_CHOICES], value, MISSING]))
                control(st.selectbox, *field, options=options, accept_new_options=True, width=width)


def _box_width(points: Points, features: Sequence[int]) -> int:
    """In pixels: room for the longest choice and title. All are alike, so that they line up."""
    values = (*(points.categories[feature] or ())[:MOST_CHOICES] for feature in features)
    words = (*points.titles[feature].split() for feature in features)
    value, word = (max(map(text_columns, texts), default=0) for texts in (values, words))
    return min(max(NARROWEST_BOX, 52 + 8 * value, 7 * word), WIDEST_BOX)
