"""Quinlan's windowing, round by round, and then beside the tree grown on all rows."""

from functools import partial

import streamlit as st

from playground.bridge.component import chart
from playground.charts.stepper import stepper
from playground.id3.figures.charts import windowing_figure
from playground.id3.lab import ID3Lab
from playground.id3.panels.in_use import use_button
from playground.id3.panels.picture import other_tree
from playground.id3.words.scores import beside_full_tree, on_all_rows, round_report, rounds_table
from playground.panels import text
from playground.panels.widgets import folded, setting


def windowing_picture(lab: ID3Lab) -> None:
    run = lab.windowing()
    total, place = len(run.rounds), lab.scene.window_round
    status = f"Round {place + 1} of {total}" if place < total else "The final tree"
    tree = run.rounds[min(place, total - 1)].tree
    other_tree("window", tree, stepper=stepper("id3", "window_round", place, total, status))


def windowing_panel(lab: ID3Lab) -> None:
    run, place = lab.windowing(), lab.scene.window_round
    _settings()
    use_button(lab, "windowed")
    if place >= len(run.rounds):
        text.show("round", lab.memory.get("beside", run, lambda: beside_full_tree(lab)))
        other_tree("full", on_all_rows(lab), status="Grown on all rows", short=True)
        return
    report = round_report(lab.table, run.rounds[place], place)
    text.show("round", report[:2])
    chart("rounds", windowing_figure(run, place), "Window size and errors by round")
    text.show("window-rows", report[2:])
    folded("Every round, as a table", lambda: text.show("every-round", rounds_table(run)))


def _settings() -> None:
    number = partial(setting, st.number_input, resets={"window_round": 0})
    with st.container(horizontal=True, wrap=False):
        number("First window", "id3.window", min_value=1, help="Rows drawn at random.")
        tip = "The most exceptions added in a round. If empty, as many as the window holds."
        number("Add up to", "id3.window_add", min_value=1, placeholder="Double", help=tip)
        number("Seed", "id3.window_seed", min_value=0, max_value=999_999)
