"""Quinlan's windowing, round by round, and then beside the tree grown on all rows."""

from functools import partial

import streamlit as st

from playground.explain.id3.scores import beside_full_tree, round_report, rounds_table
from playground.figures.id3_charts import windowing_figure
from playground.scene.tree.grown import TreeLab
from playground.ui import text
from playground.ui.component import chart
from playground.ui.id3.picture import other_tree, stepper
from playground.ui.widgets import folded, setting


def windowing_picture(lab: TreeLab) -> None:
    run = lab.windowing()
    total, place = len(run.rounds), lab.scene.window_round
    status = f"Round {place + 1} of {total}" if place < total else "The final tree"
    tree = run.rounds[min(place, total - 1)].tree
    other_tree("window", tree, status=status, stepper=stepper("window_round", place, total))


def windowing_panel(lab: TreeLab) -> None:
    run, place = lab.windowing(), lab.scene.window_round
    _settings()
    if place >= len(run.rounds):
        text.show("round", lab.memory.get("beside", run, lambda: beside_full_tree(lab)))
        other_tree("full", lab.own_tree, status="Grown on all rows", short=True)
        return
    report = round_report(lab.table, run.rounds[place], place)
    text.show("round", report[:2])
    chart("rounds", windowing_figure(run, place), "Window size and errors by round")
    text.show("window-rows", report[2:])
    folded("Every round, as a table", lambda: text.show("every-round", rounds_table(run)))


def _settings() -> None:
    number = partial(setting, st.number_input, resets={"window_round": 0})
    with st.container(horizontal=True, wrap=False):
        number("First window", "tree.window", min_value=1, help="Rows drawn at random.")
        tip = "The most exceptions added in a round. If empty, as many as the window holds."
        number("Add up to", "tree.window_add", min_value=1, placeholder="Double", help=tip)
        number("Seed", "tree.window_seed", min_value=0, max_value=999_999)
