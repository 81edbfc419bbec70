"""Pruning, step by step, by any of the methods."""

from contextlib import suppress

import streamlit as st

from mlcore import InputError
from playground.bridge.component import chart
from playground.bridge.visit import workspace
from playground.charts.stepper import stepper
from playground.document.blocks import Document, Paragraph, Remark
from playground.document.words import count
from playground.id3 import edits
from playground.id3.figures.charts import alpha_figure
from playground.id3.lab import ID3Lab, pruned_view
from playground.id3.options import PARAMETERS
from playground.id3.panels.controls import setting_control
from playground.id3.panels.held_out import choose_rows
from playground.id3.panels.in_use import use_button
from playground.id3.panels.picture import other_tree
from playground.id3.words import pruning as words
from playground.id3.words import scores
from playground.panels import text
from playground.panels.present import shows_controls
from playground.panels.widgets import choices, control, explained, progress, setting


def prune_picture(lab: ID3Lab) -> None:
    pruning = lab.pruning()
    total = len(pruning.steps)
    place = min(lab.scene.prune_step, total)
    tree, weighed = lab.memory.get("pruned", (pruning, place), lambda: pruned_view(pruning, place))
    status = f"Step {place:,} of {total:,}" if place else "Before pruning"
    steps = stepper("id3", "prune_step", place, total, status)
    other_tree("pruned", tree, selected=weighed, stepper=steps)


def prune_panel(lab: ID3Lab) -> None:
    if shows_controls():
        _settings(lab)
    with suppress(InputError):  # the reason stands in the tree's place
        text.show("pruning", _report(lab))
        use_button(lab, "pruned", pruning=lab.pruning_method.name)
        if lab.pruning_method.parameter == "alpha" and lab.pruning().steps and shows_controls():
            with explained(), progress("Growing a tree for each fold"):
                _sequence(lab)


def _settings(lab: ID3Lab) -> None:
    history, method = workspace().id3, lab.pruning_method
    record = PARAMETERS[method.parameter]
    with st.container(horizontal=True, wrap=False, vertical_alignment="bottom"):
        control(
            st.selectbox,
            "Pruning",
            "id3.pruning",
            method.name,
            lambda name: history.edit(edits.regrown(history.now, pruning=name)),
            help=f"A subtree becomes a leaf when {method.formula}.",
            **choices({name: other.title for name, other in lab.prunings.items()}),
        )
        setting_control(record, lab.scene.value_of(record.name), edits.repruned)
    if method.held_out:
        choose_rows("Pruning rows")


def _report(lab: ID3Lab) -> Document:
    pruning, method = lab.pruning(), lab.pruning_method
    if place := min(lab.scene.prune_step, len(pruning.steps)):
        now = words.pruning_step(pruning, place - 1)
    elif pruning.steps:
        now = [Paragraph(f"A subtree becomes a leaf when {method.formula}. Press Next to begin.")]
    else:
        now = [Paragraph("The tree is a single leaf, so there is nothing to prune.")]
    ends = lab.memory.get("pruning ends", pruning, lambda: words.before_and_after(pruning))
    if not method.held_out:
        return [*now, *ends]
    return [*now, *ends, Remark(scores.FLATTERED), *scores.about_held_out(lab, pruning.unpruned)]


def _sequence(lab: ID3Lab) -> None:
    """The trees that rising alpha gives, each with its cross-validated error."""
    history, validated = workspace().id3, lab.alpha_sequence()
    path, leaves = validated.path, lab.pruning().tree.n_leaves_ - lab.pruning().tree.n_empty_
    current = int(abs(path.n_leaves - leaves).argmin())
    which = " with rows" * bool(lab.grown.n_empty_)
    names = {
        place: count(path.n_leaves[place], "leaf", "leaves") + which + (note and f": {note}")
        for place in words.sequence_places(validated, current)
        for note in [words.sequence_note(validated, place)]
    }

    def choose(place: int) -> None:
        alpha, last = float(path.alphas[place]), lab.grown.n_decisions_
        history.edit(edits.repruned(history.now, alpha=alpha, prune_step=last))

    with st.container(horizontal=True, wrap=False):
        tip = "Sets alpha to the least that gives this tree."
        control(
            st.selectbox,
            "A tree of the sequence",
            "tree of the sequence",
            current,
            choose,
            help=tip,
            **choices(names),
        )
        setting(st.number_input, "Folds", "id3.folds", min_value=2, max_value=20, width=120)
    figure = alpha_figure(validated, current, lab.regression)
    chart("alphas", figure, "Cross-validated error against alpha")
    text.show("sequence", words.sequence_grid(lab.grown, validated, current))
