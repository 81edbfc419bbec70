"""A tidy layout, after Reingold and Tilford: subtrees packed by their outlines, parents centred.

It knows only widths and who is whose child, and nothing of ID3 or of drawing.
"""

from collections.abc import Mapping, Sequence

GAP = 10

# The left and right edge of a subtree on each of its levels, measured from its root's centre.
Outline = list[tuple[float, float]]


def tidy(
    root: int, children: Mapping[int, Sequence[int]], widths: Mapping[int, float]
) -> tuple[dict[int, float], float]:
    """Each node's centre, measured from the left edge of the whole, and the width of the whole."""
    order = [root]
    for node in order:
        order.extend(children.get(node, ()))

    outlines: dict[int, Outline] = {}
    offsets: dict[int, float] = {}
    for node in reversed(order):
        below = children.get(node, ())
        places, outline = _side_by_side([outlines.pop(child) for child in below])
        offsets.update(zip(below, places, strict=True))
        outlines[node] = [(-widths[node] / 2, widths[node] / 2), *outline]

    left = min(left for left, _ in outlines[root])
    right = max(right for _, right in outlines[root])
    centres = {root: -left}
    for node in order:
        for child in children.get(node, ()):
            centres[child] = centres[node] + offsets[child]
    return centres, right - left


def _side_by_side(subtrees: list[Outline]) -> tuple[list[float], Outline]:
    """Where each subtree goes and their joint outline, measured from midway between the ends."""
    if not subtrees:
        return [], []
    places = _packed(subtrees)
    # Packed from the left, a small subtree between two large ones would cling to one of them.
    mirrored = [[(-right, -left) for left, right in outline] for outline in reversed(subtrees)]
    from_right = reversed(_packed(mirrored))
    places = [(one - other) / 2 for one, other in zip(places, from_right, strict=True)]
    joint: Outline = []
    for place, outline in zip(places, subtrees, strict=True):
        _extend(joint, outline, place)
    return places, joint


def _packed(subtrees: list[Outline]) -> list[float]:
    """Each subtree as near to those on its left as it can go."""
    places = []
    joint: Outline = []
    for outline in subtrees:
        clear = (taken[1] + GAP - edges[0] for taken, edges in zip(joint, outline, strict=False))
        places.append(max(clear, default=0))
        _extend(joint, outline, places[-1])
    return [place - places[-1] / 2 for place in places]


def _extend(joint: Outline, outline: Outline, place: float) -> None:
    for level, (left, right) in enumerate(outline):
        if level < len(joint):
            joint[level] = (joint[level][0], right + place)
        else:
            joint.append((left + place, right + place))
