"""What each column is for, and the notes on how the table was read."""

from collections.abc import Callable
from functools import partial
from typing import Any

import streamlit as st

from mlcore import Table
from mlcore.data import FILE_OPTIONS, Note
from playground.bridge.visit import workspace
from playground.panels import text
from playground.panels.widgets import button, choices, control, folded, popover, progress
from playground.tables import edits
from playground.tables.panels import reading
from playground.tables.record import TableRecord

TOPICS = ("columns", "numeric", "target_kind", "names", "repeat_counts", "merge_spellings")
AGAIN = "Reading the file again drops your edits to its cells. Undo brings them back."


def edit(page: str, change: Callable[..., TableRecord], *arguments: Any, **options: Any) -> None:
    """Change a lab's table, as one step that can be undone."""
    history = workspace().history(page)
    scene = history.now
    with progress("Reading the table"):
        data = change(scene.data, *arguments, **options)
        if change is edits.read_again:
            data = scene.as_first_read(data)
        history.edit(scene.with_data(data))


def column_controls(page: str, with_target: bool = True) -> None:
    def content() -> None:
        for topic in (*["target"] * with_target, *TOPICS, "decimal"):
            column_control(page, "read", topic)
        if origin := workspace().history(page).now.data.origin:
            text.quiet(AGAIN if origin.edited else "The file")
            change = partial(edit, page, edits.read_again)
            reading.file_controls("read", origin.settled, origin.sheets, change)

    folded("Columns and reading", content)


def column_control(page: str, key: str, topic: str) -> None:
    """The control for one of the reader's topics."""
    data: TableRecord = workspace().history(page).now.data
    schema, target = data.schema, data.schema.target
    others = [name for name in schema.names if name != target.name]
    in_use = [column.name for column in schema.attributes]

    def show(widget: Any, label: str, value: Any, change: Any, **more: Any) -> None:
        control(widget, label, f"{key} {topic}", value, partial(edit, page, change), **more)

    def one_of_the_others(label: str, role: Any, tip: str) -> None:
        # No column has an empty name, so that can stand for none.
        options = choices({"": "None"} | {name: name for name in others})
        chosen = "".join(schema.having(role))
        change = lambda data, name: edits.with_only(data, role, name or None)  # noqa: E731
        show(st.selectbox, label, chosen, change, help=tip, **options)

    match topic:
        case "target":
            label = "Class column" if target.kind == "category" else "Target column"
            tip = "The column to predict."
            show(
                st.selectbox, label, target.name, edits.with_target, options=schema.names, help=tip
            )
        case "columns":
            show(st.multiselect, "Columns in use", in_use, edits.with_attributes, options=others)
        case "numeric":
            numeric = [column.name for column in schema.attributes if column.kind == "number"]
            tip = "The others are categories, which are only ever the same or different."
            change = partial(edits.with_numbers, among=in_use)
            show(st.multiselect, "Numeric columns", numeric, change, options=in_use, help=tip)
        case "target_kind":
            tip = "Regression: the answer is a mean, and not a vote."
            show(
                st.toggle,
                "Predict a number",
                target.kind == "number",
                edits.with_target_kind,
                help=tip,
            )
        case "names":
            one_of_the_others("Row names", "names", "They label the rows, and predict nothing.")
        case "repeat_counts":
            one_of_the_others("Counts", "count", "A column that says how often each row occurs.")
        case "merge_spellings":
            label = "Merge spellings that differ only in letter case"
            show(st.toggle, label, schema.merge_spellings, edits.with_merged_spellings)
        case "decimal":
            marks = choices(reading.DECIMALS)
            show(st.selectbox, "Decimal mark", schema.decimal, edits.with_decimal, **marks)
        case _ if data.origin:
            text.quiet(AGAIN * data.origin.edited)
            again = partial(edit, page, edits.read_again)
            reading.file_control(key, topic, data.origin.settled, data.origin.sheets, again)


def table_notes(page: str, table: Table | None) -> None:
    """A line for each guess, with the way to change it. Nothing at all for a clean file."""
    origin = workspace().history(page).now.data.origin
    guesses = [guess.note for guess in origin.guesses] if origin else []
    notes = dict.fromkeys([*guesses, *(table.notes if table else ())])
    # In one box, so that what follows keeps its place however many there are.
    box = st.container(gap="xsmall")
    # If the table has another shape, the other guesses are beside the point.
    for number, note in enumerate(sorted(notes, key=lambda note: note.topic != "shape")):
        with box.container(horizontal=True, wrap=False, vertical_alignment="center"):
            text.notice(note)
            _remedy(page, note, f"note {number}", has_file=origin is not None)


def _remedy(page: str, note: Note, key: str, has_file: bool) -> None:
    topic = note.topic
    is_of_file = topic in FILE_OPTIONS and topic != "decimal"
    if topic is None or (is_of_file and not has_file):
        return
    if note.offer is not None:
        label = text.label(reading.offer_label(topic, note.offer))
        button(label, partial(_take_offer, page, topic, note.offer), key=key)
        return

    def content() -> None:
        for shown in (topic, *["names"] * (topic == "columns")):
            column_control(page, key, shown)

    popover("Change", content, key=f"open {key} {topic}", width="content", type="tertiary")


def _take_offer(page: str, topic: str, offer: Any) -> None:
    match topic, offer:
        case "numeric", str(kind):
            edit(page, edits.with_target_kind, kind == "number")
        case "numeric", names:
            names = [n for n in names if n in workspace().history(page).now.data.schema.names]
            edit(page, edits.with_numbers, names, names)
        case "decimal", mark:
            edit(page, edits.with_decimal, mark)
        case _:
            edit(page, edits.read_again, **{topic: offer})
