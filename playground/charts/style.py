"""Colours, markers and layout that every figure shares."""

import html
from dataclasses import dataclass
from typing import Any

Figure = dict[str, Any]
Trace = dict[str, Any]

# The browser fills these in from the theme, so one figure serves light and dark.
INK = "var(--st-text-color)"
PAPER = "var(--st-background-color)"
PANEL = "var(--st-secondary-background-color)"
ACCENT = "var(--st-primary-color)"
MUTED = "#8a909a"
GRID = "rgba(138,144,154,0.2)"
FONT_SIZE = 14

# Okabe and Ito's colour-blind-safe set, with its yellow darkened and its black made grey.
COLOURS = ("#1f83c4", "#e69f00", "#009e73", "#cc79a7", "#d55e00", "#56b4e9", "#b8a900", "#858585")
SHAPES = (
    ("circle", "●"),
    ("square", "■"),
    ("triangle-up", "▲"),
    ("diamond", "◆"),
    ("triangle-down", "▼"),
    ("cross", "✚"),
    ("x", "✖"),
    ("pentagon", "⬟"),
)


@dataclass(frozen=True)
class ClassStyle:
    colour: str
    symbol: str
    glyph: str


def class_style(number: int) -> ClassStyle:
    """Colours repeat after eight classes, each time with other shapes."""
    lap, place = divmod(number, len(COLOURS))
    return ClassStyle(COLOURS[place], *SHAPES[(place + lap) % len(SHAPES)])


def literal(text: object) -> str:
    """Users' text, made safe from Plotly's HTML and its %{...} templates."""
    return html.escape(str(text), quote=False).replace("%{", "&#37;{")


def axis(title: str = "", **settings: Any) -> dict[str, Any]:
    return {
        "title": {"text": literal(title), "standoff": 6},
        "gridcolor": GRID,
        "linecolor": MUTED,
        "zeroline": False,
        "fixedrange": True,
        **settings,
    }


def upright_line(x: float) -> dict[str, Any]:
    """Marks the present value on a chart."""
    ends = {"x0": x, "x1": x, "y0": 0, "y1": 1, "yref": "paper"}
    return {"type": "line", "line": {"color": INK, "width": 1}, **ends}


def figure(traces: list[Trace], **layout: Any) -> Figure:
    defaults = {
        "font": {"color": INK, "size": FONT_SIZE},
        "paper_bgcolor": "rgba(0,0,0,0)",
        "plot_bgcolor": "rgba(0,0,0,0)",
        "margin": {"l": 56, "r": 12, "t": 12, "b": 44},
        "hoverlabel": {"bgcolor": PANEL, "bordercolor": MUTED, "font": {"color": INK}},
        "legend": {"orientation": "h", "y": 1, "yanchor": "bottom", "itemclick": False},
        "dragmode": False,
        "showlegend": False,
    }
    return {"data": traces, "layout": defaults | layout}
