"""Turn a layout into shapes. Branches bend only between levels, so they cross no text."""

import math
from collections.abc import Callable, Collection
from typing import Any

from playground.charts.style import ACCENT, MUTED, PANEL, PAPER, translucent
from playground.id3.figures.tree.cards import PADDING, TITLE_LINE, Card, pill_width
from playground.id3.figures.tree.layout import LABEL_GAP, PILL, TreeLayout
from playground.id3.figures.tree.rows import Palette, stripes
from playground.id3.figures.tree.shapes import (
    LARGE,
    LINE,
    Box,
    Line,
    Patch,
    Pen,
    Picture,
    Rectangle,
    Spot,
    Target,
    Text,
    centred,
)

MARGIN = 8
RING = 3
THICKEST, THINNEST = 30, 2.25
# Points on an S-shaped curve: how far across, how far down, and how near its middle.
BEND = [
    (t * t * (3 - 2 * t), t * (1.8 - 2.4 * t + 1.6 * t * t), 4 * t * (1 - t))
    for t in (n / 10 for n in range(11))
]


class Drawing:
    """Draws one layout at the foot of a picture, under a heading such as the legend."""

    def __init__(
        self,
        picture: Picture,
        layout: TreeLayout,
        palette: Palette,
        heading: Picture,
        above: str = "",
    ) -> None:
        self.picture, self._layout, self._palette = picture, layout, palette
        self.routes: dict[int, list[Spot]] = {}  # the middle of the branch into each node
        width = max(layout.width, heading.width, pill_width(above), picture.width - 2 * MARGIN)
        self._left = MARGIN + (width - layout.width) / 2
        # A wide picture opens at its root, so that is where the heading goes.
        root = self._left + layout.places[layout.top].x
        left = min(max(root - heading.width / 2, MARGIN), MARGIN + width - heading.width)
        picture.paste(heading, left, picture.height + MARGIN)
        self._top = picture.height + MARGIN + heading.height + PADDING + (PILL + 4 if above else 0)
        self._middle = left + heading.width / 2
        picture.width = math.ceil(width + 2 * MARGIN)
        picture.height = math.ceil(self._top + layout.height + MARGIN)

    def card(self, key: int, card: Card, selected: bool = False, lit: bool = False) -> Rectangle:
        x, y = self._at(key)
        place = centred(x, y, card.width, card.height)
        colour = card.style.colour if card.style else MUTED
        fill = translucent(colour, 0.13) if card.style else PANEL if card.fold else PAPER
        pen = (Pen(ACCENT, 2.5) if lit else Pen(colour))._replace(dashed=card.dashed)
        self.picture.boxes.append(Box(place, pen, PAPER if card.dashed else fill))
        if selected:
            self.picture.boxes.append(Box(place.grown(RING), Pen(ACCENT, 2.5)))

        texts = self.picture.texts
        for number, line in enumerate(reversed(card.branch)):
            texts.append(Text(x, y - LABEL_GAP - 1 - LINE * (number + 0.5), line))
        y += PADDING / 2
        for line in card.title:
            texts.append(Text(x, y + TITLE_LINE / 2, line, LARGE, bold=True))
            y += TITLE_LINE
        for line in card.details:
            texts.append(Text(x, y + LINE / 2, line))
            y += LINE
        self.picture.paste(card.inset, x - card.inset.width / 2, y + 1, key)
        return place

    def branches(self, key: int, lit: Collection[int] = ()) -> None:
        """Each is as thick as its share of the top's rows, and striped by their classes."""
        cards, children = self._layout.cards, self._layout.children[key]
        total = _weight(cards[self._layout.top]) or 1
        widths = [THICKEST * _weight(cards[child]) / total for child in children]
        x, y = self._at(key)
        x -= sum(widths) / 2
        for child, width in zip(children, widths, strict=True):
            edge = self._ribbon((x + width / 2, y + cards[key].height), child, max(width, THINNEST))
            route = self.routes[child] = edge(0.5)
            x += width
            if (rows := cards[child].rows) and rows.weight:
                opacity = 0.22 if lit and child not in lit else 0.68
                self.picture.ribbons += [
                    Patch([*edge(start), *reversed(edge(end))], translucent(colour, opacity))
                    for start, end, colour in stripes(rows, self._palette)
                ]
            else:
                self.picture.lines.append(Line(route, Pen(dashed=True)))
            if child in lit:
                self.picture.lines.append(Line(route, Pen(ACCENT, 3)))

    def toggle(self, key: int, text: str, label: str) -> None:
        x, y = self._at(key)
        place = self._pill(x, y + self._layout.cards[key].height, text)
        self.picture.targets.append(Target(key, "toggle", place, label))

    def way_up(self, text: str, more: dict[str, Any]) -> None:
        place = self._pill(self._middle, self._top - PILL - 4, text)
        self.picture.targets.append(Target(self._layout.top, "up", place, "Go up", more))

    def _ribbon(self, start: Spot, child: int, width: float) -> Callable[[float], list[Spot]]:
        """Gives the line that runs along a ribbon, from 0 at its left edge to 1 at its right."""
        x, y = self._at(child)
        labels = len(self._layout.cards[child].branch)
        end = y - (LINE * labels + LABEL_GAP if labels else 0)
        high, low = (self._top + height for height in self._layout.places[child].bend)
        across, down = x - start[0], low - high
        # Where a ribbon runs sideways, one edge rides above the other, so that it stays as thick.
        lean = math.tan(math.atan2(2.5 * across, down) / 2) * min(width, 0.9 * down)

        def along(share: float) -> list[Spot]:
            left, lift = start[0] + (share - 0.5) * width, (share - 0.5) * lean
            curve = [(left + across * a, high + down * d - lift * arch) for a, d, arch in BEND]
            lead_in = [(left, start[1])] if start[1] < high - 1 else []
            return lead_in + curve + ([(left + across, end)] if end > low + 1 else [])

        return along

    def _at(self, key: int) -> Spot:
        place = self._layout.places[key]
        return self._left + place.x, self._top + place.y

    def _pill(self, x: float, y: float, text: str) -> Rectangle:
        place = centred(x, y, pill_width(text), PILL)
        # It is drawn a little lower than its target, clear of the ring round a selected node.
        drawn = place._replace(y=y + RING + 2, height=PILL - RING - 3)
        self.picture.boxes.append(Box(drawn, Pen(), PAPER))
        self.picture.texts.append(Text(x, drawn.y + drawn.height / 2, text))
        return place


def _weight(card: Card) -> float:
    return card.rows.weight if card.rows else 0
