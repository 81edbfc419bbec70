"""Where each card goes: across by the tidy layout, and down level by level."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import NamedTuple

from playground.document.words import count
from playground.id3.figures.tree.cards import Card, Cards, note
from playground.id3.figures.tree.folding import Unfolded
from playground.id3.figures.tree.shapes import LINE
from playground.id3.figures.tree.tidy import tidy

# What is still legible when it is scaled down into the page's box, or onto a sheet of paper.
WIDEST, TALLEST = 780, 640
# A larger tree is folded in any case, and so is folded to a size that is easier to read.
MOST_SQUEEZED, EASIER = 25, 0.87
EASY_WIDTH = 400  # a narrower tree is spread out towards this
MOST_SPREAD = 1.7
# The height in which branches bend, between one level's boxes and the next one's labels.
SHORTEST_BEND, LONGEST_BEND = 30, 80
LABEL_GAP = 3
PILL = 26


class Place(NamedTuple):
    """A card's centre and top, and the heights between which the branch into it bends."""

    x: float
    y: float
    bend: tuple[float, float]


@dataclass(frozen=True)
class TreeLayout:
    top: int
    children: Mapping[int, list[int]]
    cards: Mapping[int, Card]
    places: dict[int, Place]
    width: float
    height: float

    def depth_first(self, step: int | None = None) -> Iterator[tuple[int, int]]:
        """Each card that has been reached by this step, with its parent."""
        waiting = [(self.top, self.top)]
        while waiting:
            key, parent = waiting.pop()
            yield key, parent
            if step is None or key <= step:
                waiting += [(child, key) for child in reversed(self.children.get(key, ()))]


def arrange(
    unfolded: Unfolded,
    cards: Cards,
    pills: bool = False,
    aspect: float | None = None,
    still: bool = False,
) -> TreeLayout:
    """Keys below 0 stand for a node's other branches: even before those in view, odd after."""
    children = dict(unfolded.children)
    shown = {unfolded.top: cards[unfolded.top]}
    shown |= {key: cards[key] for keys in children.values() for key in keys}
    for node, page in unfolded.pages.items():
        before, after = -2 * node - 2, -2 * node - 1
        for key, number, which in ((before, page.before, "earlier"), (after, page.after, "more")):
            if number:
                text = count(number, f"{which} branch", f"{which} branches")
                shown[key] = note(text, "not drawn" if still else "press to show", f"Show {text}")
        children[node] = [key for key in (before, *children[node], after) if key in shown]
    return lay_out(unfolded.top, children, shown, pills, aspect)


def fits(unfolded: Unfolded, cards: Cards) -> bool:
    large = cards.tree.node(unfolded.top).size > MOST_SQUEEZED
    layout = arrange(unfolded, cards, pills=large)
    return max(layout.width / WIDEST, layout.height / TALLEST) <= (EASIER if large else 1)


def lay_out(
    top: int,
    children: Mapping[int, list[int]],
    cards: Mapping[int, Card],
    pills: bool = False,
    aspect: float | None = None,
) -> TreeLayout:
    """`pills` leaves room for fold buttons. The tree is spread towards the shape of `aspect`."""
    levels = [[top]]
    while below := [child for key in levels[-1] for child in children.get(key, ())]:
        levels.append(below)
    centres, width = tidy(top, children, {key: card.room for key, card in cards.items()})
    labels = [LINE * max(len(cards[key].branch) for key in level) for level in levels]
    boxes = [
        max(cards[key].height + PILL * bool(pills and cards[key].fold) for key in level)
        for level in levels
    ]
    n_bends, solid = len(levels) - 1, sum(labels) + sum(boxes) + LABEL_GAP * len(levels)
    # A wide tree's branches need more height to be told apart.
    bend, spread = min(max(SHORTEST_BEND, width / 24), LONGEST_BEND), 1.0
    if aspect and n_bends:
        bend = min(max((max(width, EASY_WIDTH) / aspect - solid) / n_bends, bend), LONGEST_BEND)
        spread = min(max(aspect * (solid + n_bends * bend) / width, 1), MOST_SPREAD)

    places: dict[int, Place] = {}
    bottom = 0.0
    for level, label_height, box_height in zip(levels, labels, boxes, strict=True):
        bent = bottom + bend if places else 0
        y = bent + (label_height + LABEL_GAP if label_height else 0)
        places |= {key: Place(centres[key] * spread, y, (bottom, bent)) for key in level}
        bottom = y + box_height
    return TreeLayout(top, children, cards, places, width * spread, bottom)
