"""Small charts beside the tree: thresholds, windowing and accuracy against size."""

from typing import Any

import numpy as np

from mlcore.id3 import AccuracyBySize, Node, Windowing
from playground.charts.style import ACCENT, COLOURS, INK, Figure, Trace, axis, figure
from playground.document.words import as_typed
from playground.id3.words.phrases import CRITERION_NAMES

HEIGHT = 240
MOST_POINTS = 400
MOST_MARKERS = 40
LOOKS = ((COLOURS[0], "solid", "circle"), (COLOURS[4], "dash", "square"))


def threshold_figure(node: Node, attribute: str) -> Figure:
    """The score of every threshold on a numeric candidate, with the best one marked."""
    curve, best = node.threshold_curve(attribute), node.candidates[attribute]
    assert best.threshold is not None
    name = CRITERION_NAMES[best.criterion].capitalize()
    mark = {
        "type": "scatter",
        "mode": "markers",
        "name": f"Best: {as_typed(best.threshold)}",
        "x": [best.threshold],
        "y": [best.score],
        "marker": {"color": INK, "symbol": "circle-open", "size": 15, "line": {"width": 2}},
        "hoverinfo": "skip",
    }
    traces = [_series(0, name, curve.thresholds, curve.scores, ".3f"), mark]
    return _chart(traces, axis(f"Threshold on {attribute}"), axis(name, rangemode="tozero"))


def windowing_figure(windowing: Windowing, current: int) -> Figure:
    """Window size and errors by round. `current` is a position in `windowing.rounds`."""
    rounds = windowing.rounds
    numbers = np.arange(1, len(rounds) + 1)
    traces = [
        _series(0, "Window size", numbers, np.array([len(r.window) for r in rounds]), ","),
        _series(
            1, "Errors outside it", numbers, np.array([len(r.exceptions) for r in rounds]), ","
        ),
    ]
    band = {"type": "rect", "x0": current + 0.7, "x1": current + 1.3, "yref": "paper"}
    band |= {"y0": 0, "y1": 1, "fillcolor": ACCENT, "opacity": 0.18, "line": {"width": 0}}
    across = axis("Round", range=[0.5, len(rounds) + 0.5], **_whole_ticks(len(rounds)))
    return _chart(traces, across, axis("Rows", rangemode="tozero"), shapes=[band])


def size_figure(accuracy: AccuracyBySize, held_out: str = "Test rows") -> Figure:
    """Accuracy as the tree grows. `held_out` names the rows that it was not grown on."""
    traces = [
        _series(0, "Training rows", accuracy.sizes, accuracy.training, ".1%"),
        _series(1, held_out, accuracy.sizes, accuracy.test, ".1%"),
    ]
    across = axis("Nodes in the tree", **_whole_ticks(accuracy.sizes[-1]))
    return _chart(traces, across, axis("Accuracy", tickformat=".0%"))


def _chart(traces: list[Trace], across: dict, up: dict, **layout: Any) -> Figure:
    margin = {"l": 60, "r": 12, "t": 30, "b": 44}
    layout |= {"height": HEIGHT, "margin": margin, "showlegend": True, "hovermode": "x unified"}
    return figure(traces, xaxis=across, yaxis=up, **layout)


def _whole_ticks(highest: int) -> dict[str, int]:
    """On a short axis, Plotly would put ticks at halves."""
    return {"dtick": 1} if highest <= 8 else {}


def _series(look: int, name: str, xs: np.ndarray, ys: np.ndarray, y_format: str) -> Trace:
    colour, dash, symbol = LOOKS[look]
    kept = _thinned(ys)
    return {
        "type": "scatter",
        "mode": "lines+markers" if len(kept) <= MOST_MARKERS else "lines",
        "name": name,
        "x": xs[kept].tolist(),
        "y": ys[kept].tolist(),
        "line": {"color": colour, "dash": dash, "width": 2},
        "marker": {"symbol": symbol, "size": 7},
        "hovertemplate": f"%{{y:{y_format}}}",
    }


def _thinned(ys: np.ndarray) -> np.ndarray:
    """The points to draw: the ends, and the lowest and highest of each stretch between."""
    if len(ys) <= MOST_POINTS:
        return np.arange(len(ys))
    stretches = np.array_split(np.arange(len(ys)), MOST_POINTS // 2 - 1)
    extremes = [part[pick(ys[part])] for part in stretches for pick in (np.argmin, np.argmax)]
    return np.unique([0, *extremes, len(ys) - 1])
