"""What is written on each node and on the branch into it, and how much room that takes."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

from mlcore.id3 import ID3Classifier, Node
from playground.charts.style import FONT_SIZE, ClassStyle, class_style
from playground.document.words import count, decimals
from playground.id3.figures.tree.lettering import text_width, wrap
from playground.id3.words.notation import Notation
from playground.id3.words.phrases import branch_text, condition_text, counts_text, largest

SMALL = 13
LINE = 16
PADDING = 7
TITLE_ROOM = 132
BRANCH_ROOM = 112
TALLY_ROOM = 116
NAME_ROOM = 240
GLYPH = 14
TALLY_GAP = 6
MOST_TALLIES = 6
MOST_IN_LEGEND = 8

Styles = Mapping[Any, tuple[int, str]]


class Tally(NamedTuple):
    """A class's glyph with its count or its name, or a plain note in that place."""

    style: ClassStyle | None
    text: str

    @property
    def width(self) -> float:
        return (GLYPH if self.style else 0) + text_width(self.text, SMALL)


def row_width(tallies: Sequence[Tally], gap: float = TALLY_GAP) -> float:
    return sum(tally.width + gap for tally in tallies) - gap


def in_rows(tallies: Iterable[Tally], room: float, gap: float = TALLY_GAP) -> list[list[Tally]]:
    rows: list[list[Tally]] = []
    for tally in tallies:
        if not rows or row_width([*rows[-1], tally], gap) > room:
            rows.append([])
        rows[-1].append(tally)
    return rows


@dataclass(frozen=True)
class Card:
    """Lines of text. `style` is a leaf's class, and `fold` is what a folded decision says."""

    branch: list[str]
    title: list[str]
    details: list[str]
    tallies: list[list[Tally]]
    label: str
    style: ClassStyle | None = None
    fold: str = ""
    dashed: bool = False

    @cached_property
    def width(self) -> float:
        widths = [
            *(text_width(line, FONT_SIZE, bold=True) for line in self.title),
            *(text_width(line, SMALL) for line in self.details),
            *map(row_width, self.tallies),
        ]
        return max(28, *widths) + 2 * PADDING

    @property
    def height(self) -> float:
        return LINE * (len(self.title) + len(self.details) + len(self.tallies)) + PADDING + 1

    @cached_property
    def room(self) -> float:
        """The width that the box, the branch's label and the fold button need between them."""
        return max(self.width, pill_width(self.fold), *map(_small_width, self.branch))


def _small_width(text: str) -> float:
    return text_width(text, SMALL)


def pill_width(text: str) -> float:
    return _small_width(text) + 2 * PADDING + 4


class Cards:
    """The cards of one picture, each made when it is first asked for."""

    def __init__(self, tree: ID3Classifier, top: int, notation: Notation, styles: Styles) -> None:
        self._tree, self._top, self._styles = tree, top, styles
        self._score = notation.short(tree.criterion)
        self._made: dict[int, Card] = {}

    def __getitem__(self, index: int) -> Card:
        if index not in self._made:
            self._made[index] = self._card(self._tree.node(index))
        return self._made[index]

    def waiting(self, index: int) -> Card:
        """A node that is not decided yet. It is never larger than the card it will become."""
        node, card = self._tree.node(index), self[index]
        label = self._label(node, "not decided yet")
        details = [] if node.n_rows else card.details
        return Card(card.branch, ["…"], details, card.tallies, label, dashed=card.dashed)

    def legend(self) -> list[Tally]:
        classes = self._tree.classes_
        shown = map(self._class, classes[:MOST_IN_LEGEND].tolist())
        tallies = [Tally(style, wrap(name, NAME_ROOM, SMALL, most=1)[0]) for style, name in shown]
        if len(classes) > MOST_IN_LEGEND:
            tallies.append(Tally(None, f"+{len(classes) - MOST_IN_LEGEND:,} more"))
        return tallies

    def _card(self, node: Node) -> Card:
        branch = []
        if condition := node.condition:
            text = condition_text if node.index == self._top else branch_text
            branch = wrap(text(condition), BRANCH_ROOM, SMALL)
        tallies = in_rows(self._tallies(node), TALLY_ROOM)
        details = ["your choice"] if node.forced else []
        if node.split is None:
            style, name = self._class(node.label)
            details += [] if node.n_rows else ["no rows"]
            label = self._label(node, f"leaf {name}")
            title = wrap(name, TITLE_ROOM, FONT_SIZE, bold=True)
            return Card(branch, title, details, tallies, label, style, dashed=not node.n_rows)
        score = f"{self._score} {decimals(node.split.score)}"
        label = self._label(node, f"split on {node.attribute}, {score}")
        title = wrap(node.split.attribute, TITLE_ROOM, FONT_SIZE, bold=True)
        fold = f"+ {count(node.size - 1, 'node')}"
        return Card(branch, title, [score, *details], tallies, label, fold=fold)

    def _tallies(self, node: Node) -> list[Tally]:
        present = int((node.counts > 0).sum())
        shown = largest(node.counts, present if present <= MOST_TALLIES else MOST_TALLIES - 1)
        labels = self._tree.classes_
        tallies = [Tally(self._class(labels[c], c)[0], f"{node.counts[c]:,}") for c in shown]
        if len(shown) < present:
            tallies.append(Tally(None, f"+{present - len(shown):,} more"))
        return tallies

    def _class(self, label: Any, number: int | None = None) -> tuple[ClassStyle, str]:
        if number is None:
            number = int((self._tree.classes_ == label).argmax())
        number, name = self._styles.get(label, (number, str(label)))
        return class_style(number), name

    def _label(self, node: Node, what: str) -> str:
        place = condition_text(node.condition) if node.condition else "Root"
        names = {label: name for label, (_, name) in self._styles.items()}
        return f"{place}: {what}; {counts_text(self._tree, node, names)}"


def more_branches(hidden: int) -> Card:
    """The card that stands for the branches that are not drawn."""
    text = count(hidden, "more branch", "more branches")
    return Card([], [], [text, "not drawn"], [], f"{text}, none larger, not drawn")
