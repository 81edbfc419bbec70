"""What is shown in each node and on the branch into it, and how much room that takes."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property

from mlcore.id3 import DecisionTree, Node
from playground.charts.style import ClassStyle
from playground.document.words import count, decimals, listed
from playground.id3.figures.tree.lettering import text_width, wrap
from playground.id3.figures.tree.rows import (
    Dotting,
    Palette,
    Rows,
    draw_rows,
    training_rows,
)
from playground.id3.figures.tree.shapes import LARGE, LINE, SMALL, Picture
from playground.id3.words.notation import Notation
from playground.id3.words.phrases import (
    amount,
    answer_text,
    branch_text,
    clipped,
    condition_text,
    figure,
    rows_text,
)

PADDING = 6
TITLE_LINE = 18
TITLE_ROOM = 140
BRANCH_ROOM = 116


@dataclass(frozen=True)
class Card:
    """`style` is a leaf's class, `fold` is what a folded decision says, and `label` is read out."""

    branch: list[str]
    title: list[str]
    details: list[str]
    label: str
    rows: Rows | None = None
    inset: Picture = field(default_factory=Picture)
    style: ClassStyle | None = None
    fold: str = ""
    dashed: bool = False

    @cached_property
    def width(self) -> float:
        titles = (text_width(line, LARGE, bold=True) for line in self.title)
        return max(28, self.inset.width, *titles, *map(_width, self.details)) + 2 * PADDING

    @property
    def height(self) -> float:
        text = TITLE_LINE * len(self.title) + LINE * len(self.details)
        return text + self.inset.height + PADDING + 2

    @cached_property
    def room(self) -> float:
        """The width that the box, the branch's label and the fold button need between them."""
        return max(self.width, pill_width(self.fold), *map(_width, self.branch))


def _width(text: str) -> float:
    return text_width(text, SMALL)


def pill_width(text: str) -> float:
    return _width(text) + 2 * PADDING + 4


def title_lines(text: str) -> list[str]:
    return wrap(text, TITLE_ROOM, LARGE, bold=True)


def branch_lines(text: str) -> list[str]:
    return wrap(text, BRANCH_ROOM, SMALL)


def note(text: str, detail: str, label: str) -> Card:
    """A card that stands for branches that are not drawn."""
    return Card([], [], [text, detail], label, dashed=True)


@dataclass
class Cards:
    """The cards of one picture, each made when it is first asked for.

    `poured` gives rows to show in place of the training rows. `shares` holds the part of one row
    that reaches each node. `labels` gives some leaves another class than their own.
    """

    tree: DecisionTree
    top: int
    notation: Notation
    palette: Palette
    dotting: Dotting
    poured: Callable[[Node], Rows] | None = None
    shares: Mapping[int, float] = field(default_factory=dict)
    labels: Mapping[int, str] = field(default_factory=dict)
    _made: dict[int, Card] = field(default_factory=dict)

    def __getitem__(self, index: int) -> Card:
        if index not in self._made:
            self._made[index] = self._card(self.tree.node(index))
        return self._made[index]

    def waiting(self, index: int) -> Card:
        """A node that is not decided yet. It is never larger than the card it will become."""
        node, card = self.tree.node(index), self[index]
        assert card.rows
        label = self._label(node, "not decided yet", card.rows)
        details = [] if node.n_rows else ["no rows"]
        inset = draw_rows(card.rows, self.palette, self.dotting)
        return Card(card.branch, ["?"], details, label, card.rows, inset, dashed=card.dashed)

    def shorten(self, index: int) -> None:
        """Leave a node only its title, where it is drawn a second time."""
        self._made[index] = replace(self[index], details=[], inset=Picture())

    def _card(self, node: Node) -> Card:
        palette = self.palette
        rows = self.poured(node) if self.poured else training_rows(node, palette)
        inset = draw_rows(rows, palette, self.dotting, node.label if palette.span else None)
        card = Card(self._branch(node), [], self._details(node, rows), "", rows, inset)
        if node.split is None:
            style, answer = palette.answer(self.labels.get(node.index, node.label))
            label = self._label(node, f"leaf {answer}", rows)
            title = title_lines(answer)
            return replace(card, title=title, label=label, style=style, dashed=not node.n_rows)
        score = f"{self.notation.short(self.tree.criterion_)} {figure(self.tree, node.split.score)}"
        mean = [f"mean {answer_text(node.label)}"] if palette.span else []
        return replace(
            card,
            title=title_lines(node.split.attribute),
            details=[*([] if self.poured else [score]), *mean, *card.details],
            label=self._label(node, f"split on {clipped(node.attribute)}, {score}", rows),
            fold=f"+ {count(node.size - 1, 'node')}",
        )

    def _branch(self, node: Node) -> list[str]:
        if not (condition := node.condition):
            return []
        text = (condition_text if node.index == self.top else branch_text)(condition)
        share = self.shares.get(node.index, 1)
        return branch_lines(text) + [f"{decimals(share)} of the row"] * (share < 1)

    def _details(self, node: Node, rows: Rows) -> list[str]:
        details = ["your choice"] if node.forced else []
        if not rows.weight:
            details.append("no rows")
        elif self.palette.span:
            details.append(rows_text(rows.weight))
        elif rows.wrong.any():
            details.append(f"{amount(rows.weights[rows.wrong].sum())} wrong")
        return details

    def _label(self, node: Node, what: str, rows: Rows) -> str:
        place = condition_text(node.condition) if node.condition else "Root"
        wrong = f"; {amount(rows.weights[rows.wrong].sum())} wrong" if rows.wrong.any() else ""
        return f"{place}: {what}; {_contents(rows, self.palette)}{wrong}"


def _contents(rows: Rows, palette: Palette) -> str:
    """`14 rows: 5 No and 9 Yes`."""
    if not rows.weight:
        return "no rows"
    if palette.span:
        return rows_text(rows.weight)
    names = [*palette.names, "of other classes"]
    parts = (f"{amount(rows.counts[code])} {names[code]}" for code in rows.counts.nonzero()[0])
    return f"{rows_text(rows.weight)}: {listed(parts)}"
