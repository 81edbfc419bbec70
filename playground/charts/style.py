"""Colours, markers and layout that every figure shares."""

import html
from collections.abc import Iterable
from dataclasses import dataclass, replace
from itertools import cycle
from typing import Any

import numpy as np

Figure = dict[str, Any]
PlotlyTrace = dict[str, Any]

# The browser fills these in from the theme, so one figure serves light and dark.
INK = "var(--st-text-color)"
PAPER = "var(--st-background-color)"
PANEL = "var(--st-secondary-background-color)"
ACCENT = "var(--st-primary-color)"
MUTED = "#8a909a"
GRID = "rgba(138,144,154,0.2)"
FONT_SIZE = 14
# A file has no theme: it is drawn on white.
ON_PAPER = {INK: "#1d2129", PAPER: "#ffffff", PANEL: "#f1f3f6", ACCENT: "#1f6fb2"}
FONTS = "'Source Sans 3', 'Source Sans Pro', Helvetica, Arial, sans-serif"
# For a target that is a number, from low to high. Like viridis it grows lighter all the way, but
# over a range that shows on light and on dark.
NUMBER_COLOURS = (
    *("#7f4bc9", "#5669dc", "#2a87d0", "#109ba8"),
    *("#22aa7a", "#62b244", "#a5b01c", "#e0a800"),
)

# Okabe and Ito's colour-blind-safe set, with its yellow darkened and its black made grey.
COLOURS = ("#1f83c4", "#e69f00", "#009e73", "#cc79a7", "#d55e00", "#56b4e9", "#b8a900", "#858585")
# Twelve more, far from those and from each other, and seen on light and on dark.
CLASS_COLOURS = (
    *COLOURS,
    *("#8e5bd9", "#dc2f3e", "#6fbf2a", "#a0642d", "#17c3c3", "#e83ea8"),
    *("#4557e0", "#4f7d2b", "#f58f7c", "#1b7f8c", "#b9a0f0", "#a83a6b"),
)
NAMED_COLOURS = {
    **{"red": "#dc2f3e", "green": "#009e73", "blue": "#1f83c4", "orange": "#e69f00"},
    **{"yellow": "#d9bd00", "purple": "#8e5bd9", "violet": "#8e5bd9", "pink": "#cc79a7"},
    **{"brown": "#a0642d", "cyan": "#17c3c3", "magenta": "#e83ea8", "grey": "#858585"},
    **{"gray": "#858585", "black": "#55595f", "white": "#bfc3ca"},
}
LOOKS_LIKE = {"#dc2f3e": ("#d55e00",), "#1f83c4": ("#56b4e9",), "#d9bd00": ("#b8a900", "#e69f00")}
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
    """Colours repeat after twenty classes, each time with other shapes."""
    lap = number // len(SHAPES)
    return ClassStyle(
        CLASS_COLOURS[number % len(CLASS_COLOURS)], *SHAPES[(number + lap) % len(SHAPES)]
    )


def class_styles(names: Iterable[object]) -> list[ClassStyle]:
    """A style for each class. One that is named after a colour has it, and no other class does."""
    named = [NAMED_COLOURS.get(str(name).strip().casefold()) for name in names]
    taken = {like for colour in named for like in (colour, *LOOKS_LIKE.get(colour or "", ()))}
    free = cycle([colour for colour in CLASS_COLOURS if colour not in taken])
    return [
        replace(class_style(number), colour=colour or next(free))
        for number, colour in enumerate(named)
    ]


def number_colours(shares: Iterable[float]) -> list[str]:
    """The colours at these places, from 0 to 1, on the scale for numbers."""
    stops = np.array([list(bytes.fromhex(colour[1:])) for colour in NUMBER_COLOURS])
    places = np.fromiter(shares, float) * (len(stops) - 1)
    parts = [np.interp(places, range(len(stops)), part) for part in stops.T]
    return [f"#{bytes(colour).hex()}" for colour in np.rint(parts).astype(int).T.tolist()]


def translucent(colour: str, opacity: float) -> str:
    red, green, blue = bytes.fromhex(colour[1:])
    return f"rgba({red},{green},{blue},{opacity})"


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


def figure(traces: list[PlotlyTrace], **layout: Any) -> Figure:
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
