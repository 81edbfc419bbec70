"""Quinlan's windowing, round by round, and then beside the tree grown on all rows."""

from contextlib import suppress
from functools import partial

import streamlit as st

from mlcore import InputError
from playground.bridge.component import chart
from playground.charts.stepper import stepper
from playground.document.blocks import Heading, Paragraph
from playground.id3 import edits
from playground.id3.figures.charts import windowing_figure
from playground.id3.lab import ID3Lab
from playground.id3.panels.in_use import use_button
from playground.id3.panels.picture import other_tree
from playground.id3.words.scores import beside_full_tree, on_all_rows
from playground.id3.words.windowing import round_rows, round_verdict, rounds_table
from playground.panels import text
from playground.panels.present import shows_controls
from playground.panels.widgets import folded, setting


def windowing_picture(lab: ID3Lab) -> None:
    run = lab.windowing()
    total, place = len(run.rounds), lab.scene.window_round
    status = f"Round {place + 1} of {total}" if place < total else "The final tree"
    tree = run.rounds[min(place, total - 1)].tree
    steps = stepper("id3", "window_round", place, total, status)
    other_tree("window", tree, stepper=steps)


def windowing_panel(lab: ID3Lab) -> None:
    with suppress(InputError):  # the reason stands in the tree's place
        run, place = lab.windowing(), lab.scene.window_round
        if shows_controls():
            _settings()
        if place >= len(run.rounds):
            text.show("round", lab.memory.get("beside", run, lambda: beside_full_tree(lab)))
            use_button(lab, "windowed")
            other_tree("full", on_all_rows(lab), status="Grown on all rows", short=True)
            return
        verdict = round_verdict(lab.table, run, place)
        text.show("round", [Heading(f"Round {place + 1}"), Paragraph(verdict)])
        use_button(lab, "windowed")
        chart("rounds", windowing_figure(run, place), "Window size and errors by round")
        text.show("window-rows", round_rows(lab.table, run, place))
        folded("Every round, as a table", lambda: text.show("every-round", [rounds_table(run)]))


def _settings() -> None:
    number = partial(setting, st.number_input, resets=edits.PLACES)
    with st.container(horizontal=True, wrap=False):
        number("First window", "id3.window", min_value=1, help="Rows drawn at random.")
        tip = "The most exceptions added in a round. If empty, as many as the window holds."
        number("Add up to", "id3.window_add", min_value=1, placeholder="Double", help=tip)
        number("Seed", "id3.window_seed", min_value=0, max_value=999_999)
