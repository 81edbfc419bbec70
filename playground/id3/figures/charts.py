"""Small charts beside the tree."""

from typing import Any

import numpy as np
import pandas as pd

from mlcore import Table
from mlcore.id3 import AccuracyBySize, DecisionTree, Tried, ValidatedPath, Windowing
from playground.charts.style import ACCENT, COLOURS, INK, Figure, PlotlyTrace, axis, figure
from playground.document.words import count
from playground.id3.words.phrases import cut_text, spread

HEIGHT = 240
MOST_POINTS = 400
MOST_MARKERS = 40
MOST_DOTS = 2000
MOST_ALPHA_TICKS = 6
LOOKS = ((COLOURS[0], "solid", "circle"), (COLOURS[4], "dash", "square"))


def threshold_figure(tree: DecisionTree, tried: Tried, attribute: str) -> Figure:
    """The score of every threshold that is allowed, with the best one marked."""
    assert tried.thresholds is not None and tried.best is not None
    name, scores = tree.criterion_.title, tried.scores
    if tree.criterion_.c45_rules:
        name, scores = "Gain before charge", tried.gains
    best = float(tried.thresholds[tried.best])
    curve = _series(0, name, tried.thresholds[tried.allowed], scores[tried.allowed], ".3f")
    traces = [curve, _ring(f"Best: {cut_text(tried[tried.best])}", best, scores[tried.best])]
    return _chart(traces, axis(f"Threshold on {attribute}"), axis(name, rangemode="tozero"))


def alpha_figure(validated: ValidatedPath, current: int, regression: bool) -> Figure:
    """Cross-validated error of each tree. They are evenly spaced, as most alphas are near 0."""
    path, errors = validated.path, validated.errors
    places = np.arange(len(errors))
    curve = _series(0, "Cross-validated error", places, errors, ".3f" if regression else ".1%")
    if len(places) <= MOST_MARKERS:
        curve["error_y"] = {"array": validated.standard_errors.tolist(), "thickness": 1}
    name = f"At this alpha: {count(path.n_leaves[current], 'leaf', 'leaves')}"
    ticks = spread(len(places), MOST_ALPHA_TICKS)
    labels = [f"{alpha:.2g}" for alpha in path.alphas[ticks]]
    across = axis("Alpha, from the whole tree to the root", tickvals=ticks, ticktext=labels)
    across["automargin"] = True  # long labels are slanted, and would cross the title
    up = axis("Mean squared error") if regression else axis("Error", tickformat=".0%")
    traces = [curve, _ring(name, current, errors[current])]
    curve |= {"customdata": path.alphas[curve["x"]].tolist()}
    curve["hovertemplate"] += " from α = %{customdata:.4g}<extra></extra>"
    return _chart(traces, across, up | {"rangemode": "tozero"}, hovermode="closest")


def fitted_figure(tree: DecisionTree, table: Table, attribute: str) -> Figure:
    """A regression tree's steps over the points of its one attribute."""
    rows = tree.root_.rows
    xs, ys = table.X[attribute].to_numpy()[rows], tree.root_.targets
    known = np.flatnonzero(~np.isnan(xs))
    drawn = known[spread(len(known), MOST_DOTS)]
    cuts = [node.threshold for node in tree.nodes(empty=False) if node.threshold is not None]
    edges = np.unique([xs[known].min(), *cuts, xs[known].max()])
    # A value at a threshold goes down ≤, so each step has the height of its right end.
    steps = _series(1, "The tree", edges, tree.predict(pd.DataFrame({attribute: edges})), ".3f")
    steps |= {"mode": "lines", "line": {"color": LOOKS[1][0], "width": 3, "shape": "vh"}}
    some = f" ({len(drawn):,} of {len(known):,})" if len(drawn) < len(known) else ""
    dots = {
        "type": "scatter",
        "mode": "markers",
        "name": f"Rows{some}",
        "x": xs[drawn].tolist(),
        "y": ys[drawn].tolist(),
        "marker": {"color": LOOKS[0][0], "size": 8 if len(drawn) <= MOST_MARKERS else 4},
    }
    across, up = (axis(table.schema[name].label) for name in (attribute, table.target))
    return _chart([dots, steps], across, up)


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


def size_figure(accuracy: AccuracyBySize, regression: bool = False) -> Figure:
    """Accuracy, or a regression tree's error, as the tree grows."""
    style = ".3f" if regression else ".1%"
    traces = [
        _series(0, "Training rows", accuracy.sizes, accuracy.training, style),
        _series(1, "Test rows", accuracy.sizes, accuracy.test, style),
    ]
    across = axis("Nodes in the tree", **_whole_ticks(accuracy.sizes[-1]))
    return _chart(
        traces, across, axis("RMSE") if regression else axis("Accuracy", tickformat=".0%")
    )


def _ring(name: str, x: float, y: float) -> PlotlyTrace:
    return {
        "type": "scatter",
        "mode": "markers",
        "name": name,
        "x": [float(x)],
        "y": [float(y)],
        "marker": {"color": INK, "symbol": "circle-open", "size": 15, "line": {"width": 2}},
        "hoverinfo": "skip",
    }


def _chart(traces: list[PlotlyTrace], across: dict, up: dict, **layout: Any) -> Figure:
    margin = {"l": 60, "r": 12, "t": 30, "b": 44}
    usual = {"height": HEIGHT, "margin": margin, "showlegend": True, "hovermode": "x unified"}
    return figure(traces, xaxis=across, yaxis=up, **usual | layout)


def _whole_ticks(highest: int) -> dict[str, int]:
    """On a short axis, Plotly would put ticks at halves."""
    return {"dtick": 1} if highest <= 8 else {}


def _series(look: int, name: str, xs: np.ndarray, ys: np.ndarray, y_format: str) -> PlotlyTrace:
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
