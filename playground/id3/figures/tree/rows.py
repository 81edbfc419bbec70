"""The rows in a node: as dots, as a bar when they are many, or as a histogram of their numbers."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from mlcore.id3 import DecisionTree, Node
from playground.charts.style import INK, MUTED, NUMBER_COLOURS, ClassStyle, class_styles
from playground.document.words import brief
from playground.id3.figures.tree.lettering import text_width, wrap
from playground.id3.figures.tree.shapes import LINE, SMALL, Dot, Patch, Picture, Rectangle, Text
from playground.id3.words.phrases import amount, answer_text, clipped, largest

MOST_DOTS = 100
MOST_ROWS_ALL_DOTTED = 200
MOST_LINES = 8  # of dots: one for each class
DOTS_IN_A_LINE = 10
MOST_TALLIES = 6
MOST_IN_LEGEND = 20
NAME_ROOM = 240
BAR_WIDTH, BAR_HEIGHT = 84, 11
HISTOGRAM_HEIGHT = 34
WRONG = "#dc2f3e"
OTHER_CLASS = ClassStyle(MUTED, "star", "★")


@dataclass(frozen=True)
class Palette:
    """A style and a name for each class. A numeric target has bins over `span` instead."""

    classes: list[Any]
    styles: list[ClassStyle]
    names: list[str]
    span: tuple[float, float] | None = None

    @classmethod
    def of(cls, tree: DecisionTree, names: Sequence[str] = ()) -> Palette:
        """With `names`, the tree's classes are places in them."""
        classes = tree.classes_.tolist()
        if not classes:
            styles = [ClassStyle(colour, "circle", "●") for colour in NUMBER_COLOURS]
            targets = tree.root_.targets
            return cls([], [*styles, OTHER_CLASS], [], (targets.min(), targets.max()))
        places = classes if names else range(len(classes))
        names = names or [str(label) for label in classes]
        styles = class_styles(names)
        return cls(
            classes,
            [*(styles[n] for n in places), OTHER_CLASS],
            [clipped(names[n]) for n in places],
        )

    def codes(self, labels: Any) -> np.ndarray:
        """Places in `styles`. The last is for a class that the tree does not know."""
        if self.span:
            bins = len(NUMBER_COLOURS)
            return np.minimum(self.along(labels) * bins, bins - 1).astype(int)
        return self._index.get_indexer(pd.Index(labels)) % len(self.styles)

    def along(self, numbers: Any) -> np.ndarray:
        """Where numbers lie in the span, from 0 to 1."""
        low, high = self.span or (0, 1)
        return np.clip((np.asarray(numbers, float) - low) / (high - low or 1), 0, 1)

    def answer(self, label: Any) -> tuple[ClassStyle, str]:
        if self.span:
            return self.styles[self.codes([label])[0]], answer_text(label)
        code = self.classes.index(label)
        return self.styles[code], self.names[code]

    @cached_property
    def _index(self) -> pd.Index:
        return pd.Index(self.classes)


@dataclass(frozen=True)
class Rows:
    """Rows in one place: their positions in the table, their places in the palette, and weights."""

    positions: np.ndarray
    codes: np.ndarray
    weights: np.ndarray
    wrong: np.ndarray

    def where(self, chosen: np.ndarray, share: Any = 1) -> Rows:
        weights = (self.weights * share)[chosen]
        return Rows(self.positions[chosen], self.codes[chosen], weights, self.wrong[chosen])

    @cached_property
    def counts(self) -> np.ndarray:
        return np.bincount(self.codes, self.weights)

    @cached_property
    def weight(self) -> float:
        return float(self.weights.sum())


def training_rows(node: Node, palette: Palette) -> Rows:
    codes = palette.codes(node.targets) if palette.span else node.codes
    return Rows(node.rows, codes, node.weights, np.zeros(len(codes), bool))


def poured_rows(
    tree: DecisionTree, X: pd.DataFrame, y: pd.Series, palette: Palette
) -> Callable[[Node], Rows]:
    """Send other rows through the tree, and give those that reach a node."""
    result = tree.classify(X)
    positions, ends, weights = result.parts
    wrong = np.zeros(len(X), bool) if palette.span else result.labels != np.asarray(y)
    codes = palette.codes(y)

    def reaching(node: Node) -> Rows:
        # The nodes under one are numbered in a run, and the parts of a shared row add up.
        under = (ends >= node.index) & (ends < node.index + node.size)
        totals = np.bincount(positions[under], weights[under], len(X))
        return Rows(np.arange(len(X)), codes, totals, wrong).where(totals > 0)

    return reaching


class Dotting(NamedTuple):
    """How far apart dots are, and the most rows that a node shows as dots."""

    pitch: float
    most: int

    @classmethod
    def for_rows(cls, n_rows: int) -> Dotting:
        """A large table would fill the picture with dots, so only its small nodes have them."""
        if n_rows > MOST_ROWS_ALL_DOTTED:
            return cls(8.5, 30)
        return cls(11 if n_rows <= 30 else 8.5 if n_rows <= 60 else 7.5, MOST_DOTS)


def draw_rows(rows: Rows, palette: Palette, dotting: Dotting, mean: float | None = None) -> Picture:
    if not len(rows.positions):
        return Picture()
    dotted = len(rows.positions) <= dotting.most
    if palette.span:
        return _histogram(rows, palette, dotted, mean)
    if dotted and np.count_nonzero(rows.counts) <= MOST_LINES:
        return _dots(rows, palette, dotting.pitch)
    return _bar(rows, palette)


def _dots(rows: Rows, palette: Palette, pitch: float) -> Picture:
    """Each class has lines of its own, with its count beside them."""
    picture = Picture()
    for code in np.flatnonzero(rows.counts).tolist():
        members = np.flatnonzero(rows.codes == code)
        members = members[np.lexsort((-rows.weights[members], rows.wrong[members]))].tolist()
        n_lines = math.ceil(len(members) / DOTS_IN_A_LINE)
        height = max(LINE - 1, n_lines * pitch + 2)
        top = picture.height + (height - (n_lines - 1) * pitch) / 2
        for place, member in enumerate(members):
            line, across = divmod(place, DOTS_IN_A_LINE)
            x, y = (across + 0.5) * pitch, top + line * pitch
            picture.dots += _marks(rows, member, palette, x, y, pitch)
        tally = amount(rows.counts[code])
        left, width = min(len(members), DOTS_IN_A_LINE) * pitch + 3, text_width(tally, SMALL)
        picture.texts.append(Text(left + width / 2, picture.height + height / 2, tally))
        picture.width = max(picture.width, left + width)
        picture.height += height
    return picture


def _marks(
    rows: Rows, member: int, palette: Palette, x: float, y: float, pitch: float
) -> list[Dot]:
    """A part of a row has that part of a dot's area. A row that the tree gets wrong is ringed."""
    style, position = palette.styles[rows.codes[member]], int(rows.positions[member])
    size = 0.78 * pitch * max(math.sqrt(rows.weights[member]), 0.3)
    if not rows.wrong[member]:
        return [Dot(x, y, size, style.colour, style.symbol, position)]
    ring = Dot(x, y, 0.88 * pitch, WRONG, "circle-open", position)
    return [ring, Dot(x, y, 0.6 * size, style.colour, style.symbol, position)]


def _bar(rows: Rows, palette: Palette) -> Picture:
    present = int(np.count_nonzero(rows.counts))
    shown = largest(rows.counts, present if present <= MOST_TALLIES else MOST_TALLIES - 1)
    tallies = [LegendEntry(palette.styles[code], amount(rows.counts[code])) for code in shown]
    if len(shown) < present:
        tallies.append(LegendEntry(None, f"+{present - len(shown):,} more"))
    below = _in_lines(tallies, 1.3 * BAR_WIDTH, gap=5)
    # One class needs no comparing, so its bar is no wider than its count.
    picture = Picture(max(below.width, BAR_WIDTH * (present > 1)), BAR_HEIGHT + 5 + below.height)
    for start, end, colour in stripes(rows, palette):
        place = Rectangle(start * picture.width, 3, (end - start) * picture.width, BAR_HEIGHT)
        picture.bars.append(Patch(place.corners, colour))
    picture.paste(below, (picture.width - below.width) / 2, BAR_HEIGHT + 5)
    return picture


def stripes(rows: Rows, palette: Palette) -> list[tuple[float, float, str]]:
    """Where each class starts and ends, from 0 to 1. Of very many, the smaller ones are grey."""
    found, start = [], 0.0
    for code in largest(rows.counts, MOST_IN_LEGEND):
        if share := rows.counts[code] / rows.weight:
            found.append((start, start + share, palette.styles[code].colour))
            start += share
    return found if start > 0.999 else [*found, (start, 1, MUTED)]


def _histogram(rows: Rows, palette: Palette, dotted: bool, mean: float | None) -> Picture:
    """Every node has the same axis, and a line marks its mean."""
    step = BAR_WIDTH / len(NUMBER_COLOURS)
    tallest = int(np.bincount(rows.codes).max())
    base = 3 + (min(tallest * step, HISTOGRAM_HEIGHT) if dotted else HISTOGRAM_HEIGHT)
    picture = Picture(BAR_WIDTH, base + 6)
    for code in np.flatnonzero(rows.counts).tolist():
        if dotted:
            rise = (base - 3 - step) / max(tallest - 1, 1)
            for place, member in enumerate(np.flatnonzero(rows.codes == code).tolist()):
                x, y = (code + 0.5) * step, base - step / 2 - place * rise
                picture.dots += _marks(rows, member, palette, x, y, step)
        else:
            height = max(HISTOGRAM_HEIGHT * rows.counts[code] / rows.counts.max(), 1)
            column = Rectangle(code * step, base - height, step - 1, height)
            picture.bars.append(Patch(column.corners, palette.styles[code].colour))
    picture.bars.append(Patch(Rectangle(0, base, BAR_WIDTH, 1).corners, MUTED))
    if mean is not None:
        x = BAR_WIDTH * float(palette.along(mean))
        picture.bars.append(Patch([(x, base), (x + 4, base + 6), (x - 4, base + 6)], INK))
    return picture


class LegendEntry(NamedTuple):
    """A class's marker with its count or its name, or a plain note in that place."""

    style: ClassStyle | None
    text: str


def legend(palette: Palette, room: float, wrong: bool = False) -> Picture:
    if palette.span:
        low, high = (LegendEntry(None, brief(end)) for end in palette.span)
        ramp = [LegendEntry(style, "") for style in palette.styles[:-1]]
        mean = LegendEntry(ClassStyle(INK, "triangle-up", "▲"), "mean")
        return _in_lines(
            [low, LegendEntry(None, ""), *ramp, high, LegendEntry(None, "  "), mean], room, gap=2
        )
    names = [wrap(name, NAME_ROOM, SMALL, most=1)[0] for name in palette.names[:MOST_IN_LEGEND]]
    tallies = list(map(LegendEntry, palette.styles, names, strict=False))
    if len(palette.names) > MOST_IN_LEGEND:
        tallies.append(LegendEntry(None, f"+{len(palette.names) - MOST_IN_LEGEND:,} more"))
    if wrong:
        tallies.append(LegendEntry(ClassStyle(WRONG, "circle-open", "○"), "wrongly classified"))
    return _in_lines(tallies, room, gap=14)


def _in_lines(tallies: Sequence[LegendEntry], room: float, gap: float) -> Picture:
    picture, x = Picture(0, LINE), 0.0
    for style, text in tallies:
        indent, width = 13 if style else 0, text_width(text, SMALL)
        if x and x + indent + width > room:
            x, picture.height = 0, picture.height + LINE
        y = picture.height - LINE / 2
        if style:
            picture.dots.append(Dot(x + 5, y, 8.5, style.colour, style.symbol))
        picture.texts.append(Text(x + indent + width / 2, y, text))
        picture.width = max(picture.width, x + indent + width)
        x += indent + width + gap
    return picture
