"""The lessons' own charts: measures against the control, and shares with their bits."""

import math
from itertools import accumulate

import numpy as np

from playground.charts.style import (
    COLOURS,
    INK,
    PAPER,
    Figure,
    PlotlyTrace,
    axis,
    class_style,
    figure,
    literal,
    upright_line,
)
from playground.document.words import decimals
from playground.id3.figures.charts import LOOKS
from playground.lessons.checking import Checked
from playground.lessons.model import Value
from playground.lessons.shares import IMPURITIES, Distribution

MOST_TICKS = 9
NARROWEST_LEVEL_NAME = 0.16


def curves_figure(checked: Checked, value: Value) -> Figure:
    """The control's values are evenly spaced, as on its slider. A line marks the present one."""
    control = checked.lesson.control
    traces = [
        {
            "type": "scatter",
            "mode": "lines+markers",
            "name": literal(name),
            "x": [literal(title) for title in control.titles.values()],
            "y": [reading.value for reading in curve],
            "customdata": [reading.shown for reading in curve],
            "hovertemplate": "%{customdata}",
            "line": {"color": colour, "dash": dash, "width": 2},
            "marker": {"symbol": symbol, "size": 7},
        }
        for (name, curve), (colour, dash, symbol) in zip(
            checked.curves.items(), LOOKS, strict=False
        )
    ]
    shares = all(curve[0].shown.endswith("%") for curve in checked.curves.values())
    place = control.values.index(value)
    every = math.ceil(len(control.values) / MOST_TICKS)
    return figure(
        traces,
        height=250,
        showlegend=True,
        hovermode="x unified",
        margin={"l": 46, "r": 6, "t": 30, "b": 44},
        xaxis=axis(control.label, type="category", tickangle=0, showgrid=False, dtick=every),
        yaxis=axis(tickformat=".0%" if shares else ""),
        shapes=[upright_line(place)],
    )


def shares_figure(shares: Distribution, revealed: bool) -> Figure:
    """A bar is as wide as its share and as tall as its bits, so the total area is the entropy."""
    messages = shares.messages
    ends = list(accumulate(message.share for message in messages))
    bars = {
        "type": "bar",
        "x": [end - message.share / 2 for end, message in zip(ends, messages, strict=True)],
        "y": [message.bits for message in messages],
        "width": [message.share for message in messages],
        "marker": {
            "color": [class_style(message.number).colour for message in messages],
            "line": {"color": PAPER, "width": 2},
        },
        "customdata": [f"{literal(m.name)}: {decimals(m.bits)} bits" for m in messages],
        "hovertemplate": "%{customdata}<extra></extra>",
    }
    # A narrow bar's name stands upright, clear of its neighbours'.
    names = [
        {"x": x, "y": message.bits, "text": literal(message.name), "showarrow": False}
        | {"yanchor": "bottom", "textangle": -90 if message.share < NARROWEST_LEVEL_NAME else 0}
        for x, message in zip(bars["x"], messages, strict=True)
    ]
    level = {
        "type": "scatter",
        "mode": "lines",
        "name": f"Entropy, the average height: {decimals(shares.entropy)}",
        "x": [0, 1],
        "y": [shares.entropy] * 2,
        "line": {"color": INK, "dash": "dash", "width": 2},
        "hoverinfo": "skip",
    }
    tallest = max(5.5, 1.25 * max(message.bits for message in messages))
    return figure(
        [bars | {"showlegend": False}, *[level] * revealed],
        height=360,
        showlegend=True,
        annotations=names,
        margin={"l": 50, "r": 12, "t": 30, "b": 44},
        xaxis=axis("Share p, as width", range=[0, 1], showgrid=False),
        yaxis=axis("Bits, −log₂ p", range=[0, tallest], dtick=1),
    )


def impurity_figure(shares: Distribution, first_class: str, revealed: bool) -> Figure:
    """Each impurity of two classes against the share of the first. Entropy alone is given."""
    across, now = np.linspace(0, 1, 201), shares.counts[0] / shares.total
    looks = zip(IMPURITIES.values(), COLOURS, ("solid", "dash", "dot"), strict=False)
    traces: list[PlotlyTrace] = []
    for criterion, colour, dash in list(looks)[: None if revealed else 1]:
        heights = criterion.impurity(np.column_stack([across, 1 - across]))
        height = float(criterion.impurity(np.array(shares.counts)))
        named: PlotlyTrace = {
            "type": "scatter",
            "name": criterion.measure,
            "hovertemplate": "%{y:.3f}",
        }
        line = {"color": colour, "dash": dash, "width": 3}
        mark: PlotlyTrace = {
            "marker": {"color": colour, "size": 12},
            "showlegend": False,
            "hoverinfo": "skip",
        }
        traces += [
            named | {"mode": "lines", "x": across, "y": heights, "line": line},
            {"type": "scatter", "mode": "markers", "x": [now], "y": [height]} | mark,
        ]
    return figure(
        traces,
        height=440,
        showlegend=True,
        hovermode="x unified",
        margin={"l": 50, "r": 16, "t": 30, "b": 44},
        xaxis=axis(f"Share of {first_class}, p", range=[-0.02, 1.02], dtick=0.25),
        yaxis=axis("How mixed the rows are", range=[-0.03, 1.05]),
        shapes=[upright_line(now)],
    )
