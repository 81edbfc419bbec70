"""Pruning, step by step."""

from contextlib import suppress

import streamlit as st

from mlcore import InputError
from playground.charts.stepper import stepper
from playground.id3.lab import ID3Lab, pruned_view
from playground.id3.panels.held_out import choose_rows
from playground.id3.panels.in_use import use_button
from playground.id3.panels.picture import other_tree
from playground.id3.words import scores
from playground.panels import text
from playground.panels.widgets import setting


def prune_picture(lab: ID3Lab) -> None:
    pruning = lab.pruning()
    total = len(pruning.steps)
    place = min(lab.scene.prune_step, total)
    tree, weighed = lab.memory.get("pruned", (pruning, place), lambda: pruned_view(pruning, place))
    status = f"Step {place:,} of {total:,}" if place else "Before pruning"
    other_tree(
        "pruned", tree, selected=weighed, stepper=stepper("id3", "prune_step", place, total, status)
    )


def prune_panel(lab: ID3Lab) -> None:
    choose_rows("Pruning rows")
    tip = "As in Zhou's book. Otherwise a subtree also goes when a leaf does just as well."
    setting(st.toggle, "Prune only for a strict gain", "id3.strict", {"prune_step": 0}, help=tip)
    with suppress(InputError):
        report = scores.pruning_report(lab.pruning(), lab.scene.prune_step)
        text.show("pruning", [*report, *scores.about_held_out(lab)])
        use_button(lab, "pruned")
