"""Where each card in view goes: across by the tidy layout, and down level by level."""

from dataclasses import dataclass
from typing import NamedTuple

from playground.id3.figures.tree.cards import LINE, Card, Cards, more_branches
from playground.id3.figures.tree.layout import tidy
from playground.id3.figures.tree.view import View

# A tree smaller than this is spread out towards it.
EASY_WIDTH, EASY_HEIGHT = 490, 440
MOST_SPREAD = 1.8
# From a level's boxes down to the bar that joins their children, and again down to the labels.
SHORTEST_STEM, LONGEST_STEM = 11, 24
LABEL_GAP = 4
PILL = 24


class Place(NamedTuple):
    """A card's centre, the top of its box, and the height of the bar that it hangs from."""

    x: float
    y: float
    bar: float


@dataclass(frozen=True)
class Plan:
    """The key `~node` stands for the branches of `node` that are not drawn."""

    children: dict[int, list[int]]
    cards: dict[int, Card]
    places: dict[int, Place]
    width: float
    height: float


def plan(view: View, cards: Cards, with_pills: bool) -> Plan:
    """`with_pills` leaves room for a fold button under each decision."""
    children = view.children | {node: [*view.children[node], ~node] for node in view.hidden}
    levels = View(view.top, children).levels()
    shown = {
        key: cards[key] if key >= 0 else more_branches(view.hidden[~key])
        for level in levels
        for key in level
    }
    centres, width = tidy(view.top, children, {key: card.room for key, card in shown.items()})
    spread = min(max(EASY_WIDTH / width, 1), MOST_SPREAD)
    labels = [LINE * max(len(shown[key].branch) for key in level) for level in levels]
    boxes = [
        max(shown[key].height + PILL * bool(with_pills and shown[key].fold) for key in level)
        for level in levels
    ]
    spare = EASY_HEIGHT - sum(labels) - sum(boxes)
    stem = min(max(spare / len(levels) / 2, SHORTEST_STEM), LONGEST_STEM)

    places: dict[int, Place] = {}
    bottom = 0.0
    for level, label_height, box_height in zip(levels, labels, boxes, strict=True):
        bar = bottom + stem if places else 0
        y = bar + (stem if places else 0) + (label_height + LABEL_GAP if label_height else 0)
        places |= {key: Place(centres[key] * spread, y, bar) for key in level}
        bottom = y + box_height
    return Plan(children, shown, places, width * spread, bottom)
