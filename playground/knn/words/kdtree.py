"""Building and searching the kd-tree, in words."""

import math
from dataclasses import replace

import numpy as np

from mlcore.knn import KDNode
from playground.document.blocks import Document, Grid, Heading, Paragraph, Remark
from playground.document.words import as_typed, count, listed, measure, percent
from playground.knn.kdtree import MOST_DRAWN_CUTS, Building, Searching
from playground.knn.lab import KnnLab
from playground.knn.words.answer import points_grid, points_named

MOST_SORTED = 9
MOST_MEASURED = 50


def point_name(lab: KnnLab, row: int) -> str:
    """`row` counts the training points."""
    return lab.scene.points.name(lab.training[row])


def point_place(lab: KnnLab, node: KDNode) -> str:
    """Its numbers along the axes that the tree cuts, if those are few."""
    values = node.tree.points[node.row, sorted(node.tree.axes)]
    return f"({', '.join(map(as_typed, values))})" if len(values) <= 3 else ""


def _point(lab: KnnLab, node: KDNode) -> str:
    return f"{point_name(lab, node.row)} {point_place(lab, node)}".strip()


def _axis(lab: KnnLab, node: KDNode) -> str:
    return lab.scene.points.features[node.axis]


def _cut(lab: KnnLab, node: KDNode) -> str:
    return f"{_axis(lab, node)} = {as_typed(node.cut)}"


def build_status(state: Building) -> str:
    total = len(state.drawn.tree.order)
    return f"{'Cut' if state.node else 'Cuts up to'} {state.n_cuts:,} of {total:,}"


def build_summary(lab: KnnLab, state: Building) -> Document:
    tree, node = state.drawn.tree, state.node
    if node is None:
        axis = lab.scene.points.features[tree.axes[state.level % len(tree.axes)]]
        heading = f"Level {state.level + 1}: cut every cell along {axis}"
        cells = count(state.n_cuts - 2**state.level + 1, "cell")
        sentences = [f"The same is done in each of {cells}."]
    elif node.size == 1:
        heading = f"{_point(lab, node)} is a leaf"
        sentences = [f"It is alone in its cell, which it cuts at {_cut(lab, node)}."]
    else:
        heading, middle = f"Cut at {_cut(lab, node)}", node.size // 2
        upper = node.size - middle - 1
        sentences = [
            f"Sort the {'cell’s ' * bool(node.parent)}{node.size:,} points by {_axis(lab, node)}. "
            f"The median, in place {middle:,} counting from 0, is {_point(lab, node)}.",
            f"That leaves {middle:,} on the lower side and {upper:,} on the upper.",
        ]
        if (tree.points[node.rows, node.axis] == node.cut).sum() > 1:
            sentences.append("Equal values keep their table order.")
    if node and node.axis not in lab.scene.drawn:
        sentences.append(f"The picture does not show {_axis(lab, node)}.")
    if state.place == state.last:
        sentences.append(f"The tree is complete, with {count(tree.depth + 1, 'level')}.")
    return [Heading(heading), Paragraph(" ".join(sentences))]


def build_table(lab: KnnLab, state: Building) -> Document:
    """The cell's points in their sorted order, around the median."""
    node = state.node
    if node is None or node.size == 1:
        return []
    values = node.tree.points[:, node.axis]
    rows, middle = node.rows[np.lexsort((node.rows, values[node.rows]))], node.size // 2
    first = max(0, middle - MOST_SORTED // 2)
    shown = rows[first : first + MOST_SORTED]
    columns = [
        ("Place", map(str, range(first, first + len(shown)))),
        (_axis(lab, node), map(as_typed, values[shown])),
    ]
    grid = replace(points_grid(lab.scene, lab.training[shown], columns), marked=[middle - first])
    cut_short = Remark(f"These are the middle {len(shown)} of {node.size:,}.")
    return [grid, *[cut_short] * (len(shown) < node.size)]


def search_status(state: Searching) -> str:
    return f"Step {state.place + 1:,} of {state.last + 1:,}"


def search_summary(lab: KnnLab, state: Searching) -> Document:
    if state.is_over:
        return _outcome(lab, state)
    write = {"descend": _descent, "measure": _measurement}.get(state.step.kind, _other_side)
    heading, sentence = write(lab, state)
    return [Heading(heading), Paragraph(sentence)]


def _descent(lab: KnnLab, state: Searching) -> tuple[str, str]:
    node, query = state.step.node, state.answer.query.name
    value = float(state.answer.working.query[node.axis])
    side, relation = ("lower", "below") if value < node.cut else ("upper", "not below")
    return f"Go down the {side} side", (
        f"{_point(lab, node)} cuts at {_cut(lab, node)}. "
        f"{query} has {_axis(lab, node)} = {as_typed(value)}, which is {relation} that."
    )


def _measurement(lab: KnnLab, state: Searching) -> tuple[str, str]:
    step, k = state.step, state.answer.working.k
    before = state.so_far[-2] if state.place else None
    at_bottom = before is None or before.kind == "descend" or before.node == step.node
    radius_before, radius = before.radius if before else math.inf, measure(step.radius)
    if step.measured < k:
        outcome = f"Keep it: that is {step.measured} of k = {k}, so there is no ball yet."
    elif step.measured == k:
        outcome = f"The ball that holds the nearest{f' {k}' * (k > 1)} so far has radius {radius}."
    elif not step.in_ball:
        outcome = f"That is outside the ball, whose radius stays {radius}."
    elif step.radius < radius_before:
        outcome = (
            f"That is inside the ball, which shrinks from {measure(radius_before)} to {radius}."
        )
    else:
        outcome = f"That is within the ball, whose radius stays {radius} because of a tie."
    heading = "Measure" if at_bottom else "Backtrack, and measure"
    return f"{heading} {_point(lab, step.node)}", f"It is at {measure(step.distance)}. {outcome}"


def _other_side(lab: KnnLab, state: Searching) -> tuple[str, str]:
    step, points = state.step, count(state.step.node.size, "point")
    assert step.node.parent
    cut = f"The cut at {_cut(lab, step.node.parent)} is {measure(step.distance)} away"
    cut += ", once scaled" * bool(lab.model.knn.distance_.scale.learn)
    if step.kind == "skip":
        return f"Skip the other side: {points}", (
            f"{cut}, and the ball's radius is only {measure(step.radius)}. "
            "Nothing beyond the cut can be near enough."
        )
    if math.isinf(step.radius):
        reason = (
            f"Only {step.measured} of the k = {state.answer.working.k} points are found so far."
        )
    else:
        reason = f"{cut}, so the ball, of radius {measure(step.radius)}, reaches it."
    return "Look on the other side", f"{reason} That side has {points}."


def _outcome(lab: KnnLab, state: Searching) -> Document:
    measured, total = state.step.measured, len(state.drawn.tree.order)
    names = points_named(lab.scene, lab.training[state.nearest], most=6)
    found = "The nearest is" if len(state.nearest) == 1 else "The nearest are"
    saving = f"Skipping {count(len(state.skipped), 'cell')} saved {percent(1 - measured / total)}."
    return [
        Heading(f"{measured:,} of {count(total, 'distance')} measured"),
        Paragraph(
            f"{found} {names}, as by brute force. "
            + (saving if state.skipped else "No cell could be skipped.")
        ),
        Grid(
            ["Search", "Distances measured"],
            [["kd-tree", f"{measured:,}"], ["Brute force", f"{total:,}"]],
            bars=[measured / total, 1],
        ),
    ]


def search_table(lab: KnnLab, state: Searching) -> Document:
    """The points measured so far: the nearest, and then the others in the order of measuring."""
    rows = np.concatenate([state.nearest, state.measured[~np.isin(state.measured, state.nearest)]])
    if not len(rows):
        return []
    steps = {step.node.row: step for step in state.so_far if step.kind == "measure"}
    shown = rows[:MOST_MEASURED]
    columns = [
        ("Distance", (measure(steps[row].distance) for row in shown)),
        ("Order of measuring", (f"{steps[row].measured:,}" for row in shown)),
    ]
    grid = points_grid(lab.scene, lab.training[shown], columns, marked=len(state.nearest))
    listed_ones = f" The first {len(shown)} are listed." * (len(shown) < len(rows))
    return [grid, Remark(f"Measured: {len(rows):,}. The nearest are in bold.{listed_ones}")]


def picture_remarks(lab: KnnLab, state: Building | Searching) -> list[str]:
    """What the pictures leave out."""
    tree, features = state.drawn.tree, lab.scene.points.features
    sentences = []
    if not lab.scene.has_numeric_axes:
        sentences.append("Put columns of numbers on the axes to see the cuts on the plane.")
    elif unseen := [features[axis] for axis in tree.axes if axis not in lab.scene.drawn]:
        sentences.append(
            f"Cuts along {listed(unseen, most=4)} do not cross the plane. It shows only the cells "
            "that its slice passes through."
        )
    if not all(feature.numeric for feature in lab.model.knn.features_):
        sentences.append("Categories are not cut, but they count in every distance.")
    if len(tree.order) > MOST_DRAWN_CUTS:
        sentences.append(f"Only the first {MOST_DRAWN_CUTS:,} cuts, and the search's, are drawn.")
    return sentences
