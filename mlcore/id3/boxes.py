"""The rectangles into which a threshold tree cuts a plane."""

from dataclasses import dataclass
from typing import Any

from mlcore.errors import InputError
from mlcore.id3.decision_tree import DecisionTree


@dataclass(frozen=True)
class LeafBox:
    node: int
    label: Any
    x0: float
    x1: float
    y0: float
    y1: float


def leaf_boxes(
    tree: DecisionTree,
    x_name: str,
    y_name: str,
    x_range: tuple[float, float],
    y_range: tuple[float, float],
    step: int | None = None,
) -> list[LeafBox]:
    """The part of the view that each leaf covers. A leaf that covers none of it is left out.

    With `step`, the nodes after that one are not split yet, and count as leaves.
    """
    boxes = []
    pending = [(tree.root_, {x_name: tuple(x_range), y_name: tuple(y_range)})]
    while pending:
        node, ranges = pending.pop()
        if node.attribute is None or (step is not None and node.index > step):
            boxes.append(LeafBox(node.index, node.label, *ranges[x_name], *ranges[y_name]))
            continue
        if node.attribute not in ranges or (threshold := node.threshold) is None:
            raise InputError(
                f"The tree's test of {node.attribute} is not a threshold on an axis. "
                f"Grow it on {x_name} and {y_name} alone, both numeric."
            )
        low, high = ranges[node.attribute]
        # A branch for missing values has no place on the plane.
        left, right = node.child(0), node.child(1)
        if threshold < high:
            pending.append((right, ranges | {node.attribute: (max(low, threshold), high)}))
        if threshold > low:
            pending.append((left, ranges | {node.attribute: (low, min(high, threshold))}))
    return boxes
