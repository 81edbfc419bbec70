"""The kd-tree on the plane: its cuts and cells, and the ball of a search."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from mlcore.knn import KDNode
from playground.charts.style import ACCENT, INK, MUTED, PAPER, Figure, PlotlyTrace
from playground.knn.figures.plane.frame import ground, layer, trace_at
from playground.knn.figures.plane.points import marker_size, point_traces
from playground.knn.figures.plane.queries import MOST_LINES, query_traces, spokes
from playground.knn.kdtree import MOST_DRAWN_CUTS, Building, Searching
from playground.knn.lab import KnnLab
from playground.knn.layouts import Layout, ball_of, layout_of


def building_layers(lab: KnnLab, state: Building) -> list[Figure]:
    nodes, cells, node = state.drawn.nodes[: state.n_cuts], state.drawn.cells, state.node
    depths = np.array([made.depth for made in nodes])
    cuts = [
        _cuts(lab, [nodes[n] for n in own], cells[own], color=colour, width=width)
        for colour, width, first, last in [
            (MUTED, 0.7, 5, 99),
            (MUTED, 1.4, 2, 4),
            (INK, 1.8, 0, 1),
        ]
        for own in [np.flatnonzero((first <= depths) & (depths <= last))]
    ]
    return _layers(lab, [], [*cuts, *(_current(lab, node, node) if node else [])])


def searching_layers(lab: KnnLab, state: Searching) -> list[Figure]:
    scene, step, answer, drawn = lab.scene, state.step, state.answer, state.drawn
    layout = _layout(lab)
    visited = [s.node for s in state.so_far if s.kind in ("descend", "measure")][-MOST_DRAWN_CUTS:]
    below = [
        _cuts(lab, drawn.nodes, drawn.cells, color=MUTED, width=0.6),
    ]
    skipped = _boxes(lab, _on_slice(lab, _cells_of(state.skipped[-MOST_DRAWN_CUTS:])))
    above = [_filled(skipped, PAPER, 0.6), _filled(skipped, MUTED, 0.25)]
    above.append(_cuts(lab, visited, _cells_of(visited), color=INK, width=1.3))
    if not state.is_over:
        cutter = step.node if step.kind in ("descend", "measure") else step.node.parent
        above += _current(lab, step.node, cutter or step.node)
    line, training = {"color": INK, "width": 1.6}, lab.training
    above.append(
        trace_at(
            spokes(layout, answer, training[state.nearest[:MOST_LINES]]), mode="lines", line=line
        )
    )
    above.append(_rings(lab, state.measured[-MOST_LINES:], INK, 1))
    so_far = replace(answer, working=replace(answer.working, radius=step.radius))
    if np.isfinite(step.radius) and (ball := ball_of(lab, layout, so_far)) is not None:
        above.append(trace_at(ball, mode="lines", line=line | {"dash": "5px,4px"}))
    return _layers(lab, below, [*above, *query_traces(scene, layout)])


def _layout(lab: KnnLab) -> Layout:
    return layout_of(lab, reveal=False)  # which is always the plane, and never the rings


def _layers(lab: KnnLab, below: list[PlotlyTrace], above: list[PlotlyTrace]) -> list[Figure]:
    settled, recent = point_traces(lab, _layout(lab))
    axes = ground(lab.scene, below)
    for name in ("xaxis", "yaxis"):  # grid lines would pass for cuts
        axes["layout"][name]["showgrid"] = False
    return [axes, layer(axes, settled), layer(axes, [*recent, *above])]


def _current(lab: KnnLab, node: KDNode, cutter: KDNode) -> list[PlotlyTrace]:
    """A cell, and the point and the cut that the step is about."""
    return [
        _filled(_boxes(lab, _cells_of([node])), ACCENT, 0.14),
        _cuts(lab, [cutter], _cells_of([cutter]), everywhere=True, color=ACCENT, width=3),
        _rings(lab, np.array([cutter.row]), ACCENT, 3),
    ]


def _cells_of(nodes: Sequence[KDNode]) -> np.ndarray:
    return np.array([node.cell for node in nodes]) if nodes else np.empty((0, 2, 0))


def _meets_slice(lab: KnnLab, cells: np.ndarray) -> np.ndarray:
    through = lab.scene.anchor
    beside = (cells[:, 0] > through) | (cells[:, 1] <= through)
    return np.delete(beside, lab.scene.drawn, axis=1).sum(axis=1) == 0


def _on_slice(lab: KnnLab, cells: np.ndarray) -> np.ndarray:
    return cells[_meets_slice(lab, cells)] if len(cells) else cells


def _boxes(lab: KnnLab, cells: np.ndarray) -> np.ndarray:
    """Each cell's lowest and highest corner on the plane, a little beyond the view at most."""
    view, drawn = lab.scene.view, lab.scene.drawn
    limits = np.array([view.centre - view.spans, view.centre + view.spans])
    boxes = np.tile(limits, (len(cells), 1, 1))
    if len(cells):
        boxes[..., : len(drawn)] = cells[..., drawn]
    return boxes.clip(*limits)


def _cuts(
    lab: KnnLab, nodes: Sequence[KDNode], cells: np.ndarray, everywhere: bool = False, **line: Any
) -> PlotlyTrace:
    """A cut is its node's cell, flattened along the node's axis."""
    if nodes:
        axes, flat = [node.axis for node in nodes], cells.copy()
        flat[range(len(nodes)), :, axes] = [[node.cut] for node in nodes]
        cells = flat[np.isin(axes, lab.scene.drawn) & (everywhere | _meets_slice(lab, cells))]
    return trace_at(_joined(_boxes(lab, cells)), mode="lines", line=line)


def _filled(boxes: np.ndarray, colour: str, opacity: float) -> PlotlyTrace:
    corners = np.stack([boxes[:, [0, 1, 1, 0, 0], 0], boxes[:, [0, 0, 1, 1, 0], 1]], axis=-1)
    return trace_at(_joined(corners), mode="none", fill="toself", fillcolor=colour, opacity=opacity)


def _joined(paths: np.ndarray) -> np.ndarray:
    """Paths as one, with gaps between."""
    return np.pad(paths, [(0, 0), (0, 1), (0, 0)], constant_values=np.nan).reshape(-1, 2)


def _rings(lab: KnnLab, rows: np.ndarray, colour: str, width: float) -> PlotlyTrace:
    layout = _layout(lab)
    spots = layout.spots[lab.training[rows]]
    size = marker_size(len(layout.drawn)) + 5 + 2 * width
    ring = {"symbol": "circle-open", "size": size, "color": colour, "line": {"width": width}}
    return trace_at(spots, mode="markers", marker=ring)
