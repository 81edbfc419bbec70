"""Does the tree generalise? Testing on rows that it was not grown on."""

from contextlib import suppress
from functools import partial
from typing import Any

import streamlit as st

from mlcore import InputError
from playground.bridge.component import chart
from playground.bridge.visit import workspace
from playground.id3.figures.charts import size_figure
from playground.id3.lab import ID3Lab
from playground.id3.panels.controls import is_heavy
from playground.id3.panels.picture import other_tree
from playground.id3.words import scores
from playground.panels import text
from playground.panels.widgets import choices, explained, folded, progress, setting
from playground.tables.panels.loading import uploader
from playground.tables.source import Source

WAYS = {"split": "A random share", "rows": "Chosen rows", "file": "A second file"}

_restarting = partial(setting, resets={"prune_step": 0})


def test_picture(lab: ID3Lab) -> None:
    tree = lab.tested
    held = lab.held_out()
    status = f"The test rows, in a tree grown on {tree.root_.n_rows:,} others"
    other_tree("tested", tree, status=status, poured=(held.X, held.y))


def test_panel(lab: ID3Lab) -> None:
    choose_rows("Test rows")
    with suppress(InputError):  # the reason stands in the tree's place
        text.show("test", scores.test_report(lab))
        by_size, regression = lab.accuracy_by_size(), lab.regression
        chart(
            "sizes",
            size_figure(by_size, regression),
            "Training and test accuracy against tree size",
        )
        folded("As a table", lambda: text.show("by-size", scores.sizes_table(by_size, regression)))
    folded("Cross-validation", lambda: _cross_validation(lab))


def _cross_validation(lab: ID3Lab) -> None:
    tip = "The table is dealt into this many parts, and each is the test set once."
    setting(st.slider, "Folds", "id3.folds", min_value=2, max_value=20, help=tip)
    with explained(), progress("Growing a tree for each fold", heavy=is_heavy()):
        text.show("folds", scores.folds_report(lab, lab.cross_validation()))


def choose_rows(purpose: str) -> None:
    history = workspace().id3

    def take(name: str, content: bytes) -> None:
        scene = history.now.but(test_file=Source(name=name, content=content), prune_step=0)
        ID3Lab(scene, workspace().limits, workspace().memory.within("id3")).held_out()
        history.edit(scene)

    with st.container(horizontal=True, wrap=False):
        tip = "These rows are held out: the tree is grown without them."
        _restarting(st.selectbox, purpose, "id3.held_out", help=tip, width=170, **choices(WAYS))
        if history.now.held_out == "split":
            share: dict[str, Any] = {"min_value": 5, "max_value": 90, "step": 5, "format": "%d%%"}
            _restarting(st.slider, "Share", "id3.test_percent", **share)
            seed: dict[str, Any] = {"min_value": 0, "max_value": 999_999}
            _restarting(st.number_input, "Seed", "id3.test_seed", width=80, **seed)
        elif history.now.held_out == "rows":
            _restarting(st.text_input, "Row numbers", "id3.test_rows", placeholder="4, 5, 8-10")
    if history.now.held_out == "file":
        uploader("The second table", "test file", take, "The same columns, with the classes.")
        text.quiet(f"In use: {file.name}" if (file := history.now.test_file) else "")
