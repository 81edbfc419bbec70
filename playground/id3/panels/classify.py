"""Classifying new rows: one chosen by hand, those without a class, or a whole file."""

from functools import partial

import streamlit as st

from mlcore.id3 import Trace
from mlcore.kinds import MISSING
from playground.bridge.visit import workspace
from playground.document.blocks import Heading, Paragraph
from playground.evaluation.panels import answer_a_file
from playground.id3 import new_rows
from playground.id3.lab import ID3Lab
from playground.id3.words.phrases import answer_text
from playground.id3.words.verdicts import trace_verdict, trace_working
from playground.panels import text
from playground.panels.site import presenting
from playground.panels.widgets import choices, control

MOST_FIELDS = 30
MOST_OFFERED = 500


def classify_panel(lab: ID3Lab) -> None:
    row, trace = new_rows.chosen_row(lab), new_rows.trace(lab)
    heading = Heading(f"{lab.table.target}: {answer_text(trace.label)}")
    text.show("classified", [heading, Paragraph(trace_verdict(trace))])
    if not presenting():
        _fields(lab, row, trace)
    # Below the fields, so that they stay in place when it appears.
    if working := trace_working(lab.tree, trace):
        text.show("shared", working)
    if not presenting():
        answer_a_file("id3", partial(new_rows.classify_file, lab))


def _fields(lab: ID3Lab, row: dict[str, str], trace: Trace) -> None:
    _unlabelled(lab, row)
    asked = list(row)
    if len(asked) > MOST_FIELDS:
        asked = list(dict.fromkeys(node.attribute for node, _ in trace.visits if node.attribute))
        text.quiet("The table is wide, so only the attributes on this row's path are shown.")
    with st.container(horizontal=True):
        for name in asked:
            _field(lab, name, new_rows.in_tables_mark(lab, name, row[name]))


def _field(lab: ID3Lab, name: str, value: str) -> None:
    history = workspace().id3

    def change(typed: str) -> None:
        history.set(row=history.now.row | {name: new_rows.checked_cell(lab, name, typed)})

    is_long = max(map(len, [name, *lab.tree.values_.get(name, ())[:MOST_OFFERED]])) > 14
    width = 420 if is_long else 135
    field = partial(
        control,
        label=text.label(lab.table.schema[name].label),
        key=f"value of {name}",
        value=value,
        width=width,
    )
    if name in lab.table.numeric:
        field(st.text_input, change=change)
    else:
        options = list(dict.fromkeys([*lab.tree.values_[name][:MOST_OFFERED], MISSING, value]))
        field(st.selectbox, change=change, options=options, accept_new_options=True)


def _unlabelled(lab: ID3Lab, row: dict[str, str]) -> None:
    table, history = lab.table, workspace().id3
    offered = table.unlabelled.head(MOST_OFFERED)
    if offered.empty:
        return
    rows = [new_rows.as_text(offered, place) for place in range(len(offered))]
    answers = zip(table.unlabelled_row_numbers, lab.tree.predict(offered).tolist(), strict=False)
    own = table.unlabelled_row_names
    names = {
        place: f"{f'Row {number}' if own is None else own[place]}: {answer_text(label)}"
        for place, (number, label) in enumerate(answers)
    }
    control(
        st.selectbox,
        "Rows of the table that have no class",
        "unlabelled",
        rows.index(row) if row in rows else None,
        lambda place: history.set(row={} if place is None else rows[place]),
        **choices(names),
    )
