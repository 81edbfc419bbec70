"""Turn a plan into shapes. Lines run only in the gaps between levels, so they cross no text."""

import math
from collections.abc import Collection, Sequence

from playground.charts.style import ACCENT, FONT_SIZE, MUTED, PANEL, PAPER
from playground.id3.figures.tree.cards import (
    GLYPH,
    LINE,
    PADDING,
    SMALL,
    TALLY_GAP,
    Card,
    Tally,
    in_rows,
    pill_width,
    row_width,
)
from playground.id3.figures.tree.plan import LABEL_GAP, PILL, Plan
from playground.id3.figures.tree.shapes import Box, Line, Pen, Picture, Target, Text, centred

MARGIN = 8
LEGEND_ROOM = 340
LEGEND_GAP = 14
RING = 3
LIT = Pen(ACCENT, 3)


class Drawing:
    """A picture in the making: the legend, then any way up, then the cards of the plan."""

    def __init__(self, plan: Plan, legend: Sequence[Tally], above: str) -> None:
        rows = in_rows(legend, max(LEGEND_ROOM, min(plan.width, 2 * LEGEND_ROOM)), LEGEND_GAP)
        heading = max(pill_width(above), *(row_width(row, LEGEND_GAP) for row in rows))
        width = max(plan.width, heading)
        self._plan = plan
        self._left = MARGIN + (width - plan.width) / 2
        self._top = MARGIN + LINE * len(rows) + PADDING + (PILL + 4 if above else 0)
        self.picture = Picture(
            math.ceil(width + 2 * MARGIN), math.ceil(self._top + plan.height + MARGIN)
        )
        # A wide picture opens at its root, so that is where the legend goes.
        root = self._left + next(iter(plan.places.values())).x
        self._middle = min(max(root, MARGIN + heading / 2), MARGIN + width - heading / 2)
        for number, row in enumerate(rows):
            self._tallies(row, self._middle, MARGIN + LINE * (number + 0.5), LEGEND_GAP)

    def way_up(self, parent: int, text: str, label: str) -> None:
        self._pill(self._middle, self._top - PILL - 4, text, parent, "select", label)

    def card(self, key: int, card: Card, selected: bool, lit: bool) -> None:
        x, y = self._at(key)
        place = centred(x, y, card.width, card.height)
        colour = card.style.colour if card.style else MUTED
        fill = _tint(colour) if card.style else PANEL if card.fold else PAPER
        pen = Pen(ACCENT, 2) if lit else Pen(colour)
        pen = pen._replace(dashed=card.dashed)
        self.picture.boxes.append(Box(place, pen, PAPER if card.dashed else fill))
        if selected:
            self.picture.boxes.append(Box(place.grown(RING), Pen(ACCENT, 2.5)))
        self.picture.targets.append(Target(max(key, ~key), "select", place, card.label))

        texts = self.picture.texts
        for number, line in enumerate(reversed(card.branch)):
            texts.append(Text(x, y - LABEL_GAP - LINE * (number + 0.5), line, SMALL))
        y += (PADDING + 1 + LINE) / 2
        lines = [(line, FONT_SIZE, True) for line in card.title]
        for line, size, bold in lines + [(line, SMALL, False) for line in card.details]:
            texts.append(Text(x, y, line, size, bold))
            y += LINE
        for number, row in enumerate(card.tallies):
            self._tallies(row, x, y + LINE * number, TALLY_GAP)

    def toggle(self, key: int, text: str, label: str) -> None:
        x, y = self._at(key)
        y += self._plan.cards[key].height
        self.picture.lines.append(Line([(x, y), (x, y + RING + 1)], Pen()))
        self._pill(x, y, text, key, "toggle", label)

    def branches(self, key: int, below_pill: bool, lit: Collection[int]) -> None:
        """A stem, a bar, and a drop from the bar to each child's label."""
        x, y = self._at(key)
        start = x, y + self._plan.cards[key].height + (PILL if below_pill else 0)
        children = self._plan.children[key]
        bar = self._top + self._plan.places[children[0]].bar
        xs = [self._at(child)[0] for child in children]
        solid = [x] + [at for at, c in zip(xs, children, strict=True) if not self._is_empty(c)]
        lines = self.picture.lines
        lines.append(Line([start, (x, bar)], Pen()))
        lines.append(Line([(min(solid), bar), (max(solid), bar)], Pen()))
        for end, edge in ((xs[0], min(solid)), (xs[-1], max(solid))):
            if end != edge:
                lines.append(Line([(edge, bar), (end, bar)], Pen(dashed=True)))
        for at, child in zip(xs, children, strict=True):
            labels = len(self._plan.cards[child].branch)
            drop = [
                (at, bar),
                (at, self._at(child)[1] - (LINE * labels + LABEL_GAP if labels else 0)),
            ]
            lines.append(Line(drop, Pen(dashed=self._is_empty(child))))
            if child in lit:
                lines.append(Line([start, (x, bar), *drop], LIT))

    def _is_empty(self, key: int) -> bool:
        return self._plan.cards[key].dashed

    def _at(self, key: int) -> tuple[float, float]:
        place = self._plan.places[key]
        return self._left + place.x, self._top + place.y

    def _pill(self, x: float, y: float, text: str, node: int, action: str, label: str) -> None:
        place = centred(x, y, pill_width(text), PILL)
        self.picture.targets.append(Target(node, action, place, label))
        # It is drawn a little lower than its target, clear of the ring round a selected node.
        drawn = place._replace(y=y + RING + 1, height=PILL - RING - 1)
        self.picture.boxes.append(Box(drawn, Pen(), PAPER))
        self.picture.texts.append(Text(x, drawn.y + drawn.height / 2, text, SMALL))

    def _tallies(self, row: Sequence[Tally], middle: float, y: float, gap: float) -> None:
        x = middle - row_width(row, gap) / 2
        for tally in row:
            indent = GLYPH if tally.style else 0
            if style := tally.style:
                glyph = Text(x + GLYPH / 2 - 1, y, style.glyph, FONT_SIZE, colour=style.colour)
                self.picture.texts.append(glyph)
            self.picture.texts.append(Text(x + (indent + tally.width) / 2, y, tally.text, SMALL))
            x += tally.width + gap


def _tint(colour: str) -> str:
    red, green, blue = bytes.fromhex(colour.removeprefix("#"))
    return f"rgba({red},{green},{blue},0.16)"
