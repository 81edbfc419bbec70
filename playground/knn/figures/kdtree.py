"""The kd-tree as a tree: a node for each point, from left to right as the cuts sort them."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from mlcore.knn import KDNode
from playground.charts.style import (
    ACCENT,
    GRID,
    INK,
    MUTED,
    Figure,
    PlotlyTrace,
    axis,
    figure,
    literal,
)
from playground.document.words import shortened
from playground.knn.figures.plane.queries import HALO
from playground.knn.kdtree import Building, Searching
from playground.knn.lab import KnnLab
from playground.knn.words.kdtree import point_name, point_place

MOST_NODES = 255
MOST_LABELLED = 15
MOST_VISITED = 1000


def building_figure(lab: KnnLab, state: Building) -> Figure:
    """What is still to come is faint."""
    nodes = state.drawn.nodes[:MOST_NODES]
    made = nodes[: state.n_cuts]
    traces = [_branches(nodes, GRID), _branches(made, MUTED), _dots(lab, made)]
    return _figure(lab, state, [*traces, *_current(state.node), _labels(lab, made)])


def searching_figure(lab: KnnLab, state: Searching) -> Figure:
    nodes, steps = state.drawn.nodes[:MOST_NODES], state.so_far[-MOST_VISITED:]
    entered = list({step.node.row: step.node for step in steps if step.kind != "skip"}.values())
    measured = [step.node for step in steps if step.kind == "measure"]
    kept = set(state.nearest.tolist())
    size = _size(lab)
    cross = {"symbol": "x-thin", "size": size + 2, "line": {"color": INK, "width": 2}}
    ring = {"symbol": "circle-open", "size": size + 8, "color": INK, "line": {"width": 1.5}}
    traces = [
        _branches([*nodes, *state.skipped[-MOST_VISITED:]], GRID),
        _branches(entered, INK),
        _dots(lab, nodes) | {"opacity": 0.3},
        _dots(lab, measured),
        _at(state.skipped[-MOST_VISITED:], marker=cross, name="Skipped", showlegend=True),
        _at([n for n in measured if n.row in kept], marker=ring, name="Nearest", showlegend=True),
        *_current(None if state.is_over else state.step.node),
        _labels(lab, nodes),
    ]
    return _figure(lab, state, traces)


def _figure(lab: KnnLab, state: Building | Searching, traces: list[PlotlyTrace]) -> Figure:
    tree, features = state.drawn.tree, lab.scene.points.features
    levels, size = list(range(tree.depth + 1)), len(tree.order)
    names = [literal(shortened(features[tree.axes[n % len(tree.axes)]], 12)) for n in levels]
    return figure(
        traces,
        height=max(240, 30 + 15 * len(levels)),
        showlegend=isinstance(state, Searching),
        margin={"l": 14 + 7 * max(map(len, names)), "r": 4, "t": 26, "b": 4},
        xaxis={"range": [-0.6 - size / 50, size - 0.4 + size / 50], "visible": False},
        yaxis=axis(range=[tree.depth + 0.8, -0.6], tickvals=levels, ticktext=names, showgrid=False),
    )


def _at(nodes: Sequence[KDNode], **style: Any) -> PlotlyTrace:
    places = {"x": [node.place for node in nodes], "y": [node.depth for node in nodes]}
    plain = {"type": "scatter", "mode": "markers", "hoverinfo": "skip", "showlegend": False}
    return plain | places | style


def _branches(nodes: Sequence[KDNode], colour: str) -> PlotlyTrace:
    lines = [
        [(node.place, node.depth), (node.parent.place, node.parent.depth), (np.nan, np.nan)]
        for node in nodes
        if node.parent
    ]
    x, y = np.array(lines, float).reshape(-1, 2).T
    return _at([], x=x.copy(), y=y.copy(), mode="lines", line={"color": colour, "width": 1.4})


def _dots(lab: KnnLab, nodes: Sequence[KDNode]) -> PlotlyTrace:
    styles = lab.scene.styles_of(lab.scene.outcomes[lab.training[[node.row for node in nodes]]])
    marker = {
        "color": [style.colour for style in styles],
        "symbol": [style.symbol for style in styles],
        "size": _size(lab),
        "line": {"width": 0},
    }
    names = [literal(f"{point_name(lab, node.row)} {point_place(lab, node)}") for node in nodes]
    hover = {
        "hoverinfo": "text",
        "customdata": names,
        "hovertemplate": "%{customdata}<extra></extra>",
    }
    return _at(nodes, marker=marker, **hover)


def _current(node: KDNode | None) -> list[PlotlyTrace]:
    halo = {"color": ACCENT, "size": 28, "opacity": 0.3}
    return [_at([node], marker=halo)] if node else []


def _labels(lab: KnnLab, nodes: Sequence[KDNode]) -> PlotlyTrace:
    """A small tree has room for its points' places, or else their names."""
    if len(lab.training) > MOST_LABELLED:
        return _at([])
    places = [point_place(lab, node) for node in nodes]
    if not all(0 < len(place) <= 12 for place in places):
        places = [shortened(lab.scene.points.short_name(lab.training[n.row]), 10) for n in nodes]
    return _at(
        nodes,
        mode="markers+text",
        marker={"size": 18, "opacity": 0},
        text=[*map(literal, places)],
        textposition="bottom center",
        textfont={"shadow": HALO},
    )


def _size(lab: KnnLab) -> int:
    n_points = len(lab.training)
    return 13 if n_points <= MOST_LABELLED else 9 if n_points < 64 else 6
