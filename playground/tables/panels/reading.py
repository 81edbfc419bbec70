"""The controls that say how a file is to be read."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

import streamlit as st

from mlcore import ReadOptions
from mlcore.data import ENCODINGS, SEPARATORS, SHAPES
from playground.panels.widgets import control

Change = Callable[..., None]

DECIMALS = {".": "Point, as in 1.5", ",": "Comma, as in 1,5"}
CHOICES: dict[str, tuple[str, Mapping[Any, str]]] = {
    "encoding": ("Encoding", ENCODINGS),
    "separator": ("Separator", SEPARATORS),
    "header": ("First row", {True: "Names the columns", False: "Is data"}),
    "shape": ("Shape", SHAPES),
}


def file_controls(key: str, options: ReadOptions, sheets: Sequence[str], change: Change) -> None:
    topics = ["sheet"] if sheets else ["encoding", "separator"]
    topics += ["skip_rows", "header", "shape", *["width"] * bool(options.width)]
    for topic in topics:
        file_control(key, topic, options, sheets, change)


def file_control(
    key: str, topic: str, options: ReadOptions, sheets: Sequence[str], change: Change
) -> None:
    value = getattr(options, topic)

    def show(widget: Callable[..., Any], label: str, shown: Any, **more: Any) -> None:
        control(widget, label, f"{key} {topic}", shown, lambda new: change(**{topic: new}), **more)

    if topic == "skip_rows":
        show(st.number_input, "Title rows to skip", value or 0, min_value=0)
    elif topic == "width":
        show(st.number_input, "Number of columns", value, min_value=2, placeholder="Such as 5")
    else:
        label, names = (CHOICES | {"sheet": ("Sheet", {name: name for name in sheets})})[topic]
        show(
            st.selectbox,
            label,
            value,
            options=list(names) if value is None or value in names else [*names, value],
            format_func=lambda option: names.get(option, option),
            placeholder="Choose" if topic == "sheet" else "Guessed",
        )


def offer_label(topic: str, offer: Any) -> str:
    """The button that takes a reading which a note or a refusal offers."""
    match topic, offer:
        case "shape", "sideways":
            return "Read it sideways"
        case "shape", "counts":
            return "Read as counts"
        case "shape", _:
            return "Read it as it stands"
        case "width", int(width):
            return f"Use {width} columns"
        case "numeric", "category":
            return "Make it classes"
        case "numeric", "number":
            return "Predict a number"
        case "numeric", _:
            return "Read as numbers"
        case "decimal", ",":
            return "Read as thousands"
        case "repeat_counts", False:
            return "Count each row once"
    return f"Use {offer}"
