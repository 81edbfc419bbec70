"""The plane's axes, and the figures that are laid over them."""

import math
from typing import Any

import numpy as np

from playground.charts.style import Figure, PlotlyTrace, axis, figure
from playground.knn.scene import KnnScene
from playground.knn.view import View

LONGEST_TICK = 18
LETTER_WIDTH, LINE_HEIGHT = 0.016, 0.03  # about, as shares of the plane


def ground(
    scene: KnnScene,
    traces: list[PlotlyTrace] | None = None,
    png: bytes | None = None,
    view: View | None = None,
) -> Figure:
    """The axes, and whatever shades the plane."""
    x0, x1, y0, y1 = view = view or scene.view
    names = [scene.points.titles[feature] for feature in scene.drawn]
    names.append(scene.target_title if scene.is_curve else "")
    frame = {"showline": True, "mirror": True}
    place = {"x": x0, "y": y1, "sizex": x1 - x0, "sizey": y1 - y0, "xref": "x", "yref": "y"}
    return figure(
        traces or [],
        margin=_margin(view),
        xaxis=axis(names[0], range=[x0, x1], tickangle=0, **_ticks(x0, x1), **frame),
        yaxis=axis(
            names[1], range=[y0, y1], showticklabels=bool(names[1]), **_ticks(y0, y1), **frame
        ),
        images=[{"source": png, "sizing": "stretch", "layer": "below", **place}] if png else [],
    )


def layer(under: Figure, traces: list[PlotlyTrace]) -> Figure:
    layout = under["layout"]
    unseen = {"type": "linear", "visible": False}
    axes = {name: unseen | {"range": layout[name]["range"]} for name in ("xaxis", "yaxis")}
    return figure(traces, margin=layout["margin"], **axes)


def trace_at(spots: np.ndarray, **style: Any) -> PlotlyTrace:
    return {"type": "scatter", "x": spots[:, 0], "y": spots[:, 1], **style}


def labels_at(
    spots: np.ndarray, texts: list[str], view: View | None = None, **style: Any
) -> PlotlyTrace:
    """Text beside points. Points at one place share a label, which the first of them carries.

    Given the view, a label that would cover an earlier one is left out.
    """
    together: dict[tuple[float, ...], list[str]] = {}
    places = list(map(tuple, spots.tolist()))
    for place, text in zip(places, texts, strict=True):
        together.setdefault(place, []).append(text)
    joined = [", ".join(together.pop(place, [])) for place in places]
    spans = view.spans if view else np.zeros(2)
    for later, spot in enumerate(spots if view else ()):
        gaps, lengths = np.abs(spots[:later] - spot), np.array(list(map(len, joined)))
        widths = LETTER_WIDTH * np.maximum(lengths[:later], lengths[later])
        covers = (gaps[:, 0] < widths * spans[0]) & (gaps[:, 1] < LINE_HEIGHT * spans[1])
        if (covers & (lengths[:later] > 0)).any():
            joined[later] = ""
    unseen = {"size": 9, "opacity": 0}  # keeps the text clear of the point's own marker
    return trace_at(spots, mode="markers+text", text=joined, marker=unseen, **style)


def round_numbers(low: float, high: float) -> list[float]:
    """A few, 1, 2 or 5 times a power of ten apart."""
    power = math.floor(math.log10((high - low) / 7))
    step = next(n * 10.0**power for n in (1, 2, 5, 10, 20) if n * 10.0**power * 7 >= high - low)
    return [
        round(n * step, -power) for n in range(math.ceil(low / step), math.floor(high / step) + 1)
    ]


def _tick_length(low: float, high: float) -> int:
    """About how many characters a tick needs when it is written out in full."""
    whole = len(f"{max(abs(low), abs(high)):,.0f}")
    decimals = max(0, -math.floor(math.log10((high - low) / 5)))
    return whole + (decimals and decimals + 1) + (low < 0)


def _ticks(low: float, high: float) -> dict[str, Any]:
    """Powers of ten are for very large and very small numbers, but cannot tell 1e9 from 1e9 + 1."""
    length, is_offset = _tick_length(low, high), abs(low) > 1000 * (high - low)
    in_full = length <= (LONGEST_TICK if is_offset else 9)
    return {
        "type": "linear",
        "exponentformat": "none" if in_full else "e",
        "separatethousands": True,
        "nticks": 4 if is_offset else 0,
    }


def _margin(view: View) -> dict[str, Any]:
    in_full = _ticks(view.y0, view.y1)["exponentformat"] == "none"
    length = _tick_length(view.y0, view.y1) if in_full else 8
    # Short ticks all get the same room, so that the plane does not jump while it is zoomed.
    return {"l": 30 + 7 * max(length, 5), "r": 6, "t": 6, "b": 44, "autoexpand": False}
