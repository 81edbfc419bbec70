"""A node's arithmetic, line by line, with the real fractions put in."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import numpy as np

from mlcore.id3 import CRITERIA, Criterion, DecisionTree, Node, Split
from playground.document.blocks import Document, Formula, Heading, Paragraph, Remark
from playground.document.words import brief, count, decimals, listed, measure, tex
from playground.id3.words.notation import DEFAULT, Notation
from playground.id3.words.phrases import (
    amount,
    branch_text,
    clipped,
    figure,
    largest,
    rows_text,
    split_text,
)

MOST_ATTRIBUTES = 12
MOST_TERMS = 16


def node_working(
    tree: DecisionTree,
    node: Node,
    notation: Notation = DEFAULT,
    attributes: Sequence[str] | None = None,
    most: int = MOST_ATTRIBUTES,
) -> Document:
    """The working for some candidates; by default for all, up to the best `most`."""
    if not node.weight:
        return []
    working, splits = Working(tree, node, notation), weighed(node)
    document = working.impurity()
    names = best_candidates(node, most) if attributes is None else attributes
    for name in names:
        document += working.of_split(splits[name])
    return document + (working.the_rest(len(names)) if attributes is None else [])


def weighed(node: Node) -> dict[str, Split]:
    """Each attribute's best test, unless the user chose another; then those that C4.5 ruled out."""
    chosen = {node.split.attribute: node.split} if node.split else {}
    return node.candidates | (node.shortlist.overcharged if node.shortlist else {}) | chosen


def best_candidates(node: Node, most: int) -> list[str]:
    """The chosen attribute and its nearest rivals, from left to right."""
    splits = weighed(node)
    best = sorted(splits, key=lambda name: (name != node.attribute, -splits[name].score))[:most]
    return [name for name in splits if name in best]


@dataclass(frozen=True)
class Working:
    """Every criterion is worked alike: before the split, in each branch, after, and the fall."""

    tree: DecisionTree
    node: Node
    notation: Notation

    def impurity(self) -> Document:
        node = self.node
        return self._of_rows("", None, node.counts, np.ones(node.n_rows, bool), node.impurity)

    def of_split(self, split: Split) -> Document:
        document: Document = [Heading(split_text(split), 4)]
        branches = split.branches
        if split.missing:
            document.append(Paragraph(_shared_rows(split)))
            document += self._of_rows("", "known", split.counts.sum(0), branches >= 0, split.before)
        for branch in _shown(split.sizes):
            name = f"{branch_text(split.test.condition(branch))}: "
            counts, impurity = split.counts[branch], split.impurities[branch]
            document += self._of_rows(name, branch + 1, counts, branches == branch, impurity)
        document += self._decrease(split)
        if split.score < 0:
            document.append(Remark("No gain is left after the charge, so this is no candidate."))
        elif self.tree.criterion_.per_split_info:
            document += self._ratio(split)
        return document + _left_out(split)

    def the_rest(self, n_worked: int) -> Document:
        """After some candidates: how many others there are, and C4.5's average of them all."""
        others, shortlist = len(weighed(self.node)) - n_worked, self.node.shortlist
        left_out = f"The working for {count(others, 'other candidate')} is left out."
        document: Document = [Remark(left_out)] if others else []
        if not shortlist or shortlist.average is None:
            return document
        gains = [g for name, g in self.node.gains.items() if name not in shortlist.many_valued]
        pieces = _mean_of(map(decimals, gains[:MOST_TERMS]), len(gains), len(gains))
        return [
            *document,
            Heading("The average gain", 4),
            line("Average", pieces, decimals(shortlist.average)),
        ]

    def _of_rows(
        self, name: str, part: int | str | None, counts: np.ndarray, among: np.ndarray, value: float
    ) -> Document:
        """The impurity of some of the node's rows."""
        write, criterion = self.notation.write, self.tree.criterion_
        symbol = name + write(self.notation.symbols(criterion).before, part=part)
        if not criterion.regression:
            return [line(symbol, _written(criterion, counts), decimals(value))]
        y, weights = self.node.targets[among], self.node.weights[among]
        mean, total = np.average(y, weights=weights), weights.sum()
        times = [
            "" if weight == 1 else rf"{number(weight)} \times " for weight in weights[:MOST_TERMS]
        ]
        terms = [_bracketed(brief(target)) for target in y[:MOST_TERMS]]
        squares = [f"({term} - {_bracketed(brief(mean))})^2" for term in terms]
        return [
            line(
                name + write("Mean({T})", part=part),
                _mean_of(map(str.__add__, times, terms, strict=True), len(y), total),
                measure(mean),
            ),
            line(
                symbol,
                _mean_of(map(str.__add__, times, squares, strict=True), len(y), total),
                measure(value),
            ),
        ]

    def _decrease(self, split: Split) -> Document:
        symbols, known = self.notation.symbols(self.tree.criterion_), split.sizes.sum()
        name = clipped(split.attribute)
        weighted = [
            rf"{fraction(split.sizes[branch], known)} \times "
            + tex(self._figure(split.impurities[branch]))
            for branch in _shown(split.sizes)
        ]
        difference = f"{tex(self._figure(split.before))} - {tex(self._figure(split.after))}"
        if split.missing:
            difference = rf"{fraction(known, known + split.missing)} \times ({difference})"
        document: Document = [
            line(
                self.notation.write(symbols.after, name, "known" if split.missing else None),
                added(weighted, int(np.count_nonzero(split.sizes))),
                self._figure(split.after),
            )
        ]
        pieces = [difference]
        if split.charge:
            bits = rf"\frac{{\log_2 {split.n_thresholds}}}{{{number(self.node.weight)}}}"
            charged = f"Charge for choosing among {count(split.n_thresholds, 'threshold')}"
            document.append(line(charged, [bits], decimals(split.charge)))
            pieces.append(f"- {decimals(split.charge)}")
        net = split.decrease - split.charge
        # What a reader gets from the figures as printed, carrying on from either line above.
        filled = split.sizes > 0
        distinct, places = np.unique(split.impurities[filled], return_inverse=True)
        branches = np.array([*map(self._rounded, distinct)])[places]
        by_hand = [
            split.known_share * (self._rounded(split.before) - self._rounded(after))
            - self._rounded(split.charge)
            for after in (split.shares[filled] @ branches, split.after)
        ]
        return [
            *document,
            line(self.notation.write(symbols.decrease, name), pieces, self._figure(net)),
            *self._rounding_remark(net, by_hand),
        ]

    def _ratio(self, split: Split) -> Document:
        write, name = self.notation.write, clipped(split.attribute)
        sizes, net = np.append(split.sizes, split.missing), split.decrease - split.charge
        quotient = rf"\frac{{{decimals(net)}}}{{{decimals(split.split_info)}}}"
        divisor = self._rounded(split.split_info)
        return [
            line(
                write(self.notation.split_info, name),
                _written(CRITERIA["gain"], sizes),
                decimals(split.split_info),
            ),
            line(
                write(self.notation.symbols(self.tree.criterion_).score, name),
                [quotient],
                decimals(split.score),
            ),
            *self._rounding_remark(split.score, [self._rounded(net) / divisor] if divisor else []),
        ]

    def _figure(self, value: float) -> str:
        return figure(self.tree, value)

    def _rounded(self, value: float) -> float:
        return float(self._figure(value))

    def _rounding_remark(self, exact: float, by_hand: list[float]) -> Document:
        others = sorted({*map(self._figure, by_hand)} - {self._figure(exact)})
        if not others:
            return []
        in_full = f"{exact:.6e}" if "e" in self._figure(exact) else decimals(exact, 6)
        rounding = f"Rounding along the way, as books often do, gives {' or '.join(others)}."
        return [Remark(f"{rounding} Without that it is {in_full}.")]


def _shared_rows(split: Split) -> str:
    known = split.sizes.sum()
    return (
        f"{clipped(split.attribute)} is known for {amount(known)} of "
        f"{rows_text(known + split.missing)}. The sums use those, and the result is scaled by "
        "their share."
    )


def _left_out(split: Split) -> Document:
    empty = np.flatnonzero(split.sizes == 0)
    document: Document = []
    if len(empty) > MOST_TERMS:
        document.append(Remark(f"{len(empty):,} branches have no rows, and add nothing."))
    elif len(empty):
        names = listed(branch_text(split.test.condition(branch)) for branch in empty.tolist())
        document.append(Remark(f"A branch with no rows adds nothing: {names}."))
    if (filled := len(split.sizes) - len(empty)) > MOST_TERMS:
        shown = f"The {MOST_TERMS} largest of {filled:,} branches are written out"
        document.append(Remark(f"{shown}; the totals count them all."))
    return document


def _written(criterion: Criterion, counts: np.ndarray) -> list[str]:
    """The criterion's own formula. One that gives none is written as a function of the shares."""
    shares = [fraction(counts[place], counts.sum()) for place in _shown(counts)]
    if not criterion.written:
        return [rf"\text{{{criterion.symbol}}}\left({', '.join(shares)}\right)"]
    pieces = criterion.written(shares)
    cut = len(shares) < np.count_nonzero(counts) and len(pieces) > 1
    return pieces + [rf"{pieces[-1][0]} \cdots"] * int(cut)


def _shown(sizes: np.ndarray) -> list[int]:
    return [place for place in largest(sizes, MOST_TERMS) if sizes[place]]


def _mean_of(terms: Iterable[str], n_terms: int, total: float) -> list[str]:
    pieces = added(terms, n_terms)
    pieces[0] = rf"{fraction(1, total)} \times [{pieces[0]}"
    pieces[-1] += "]"
    return pieces


def _bracketed(value: str) -> str:
    return f"({tex(value)})" if value.startswith("-") else tex(value)


def number(rows: float) -> str:
    return tex(amount(rows).replace(",", ""))


def fraction(part: float, whole: float) -> str:
    return rf"\frac{{{number(part)}}}{{{number(whole)}}}"


def added(terms: Iterable[str], n_terms: int) -> list[str]:
    """A sum, with dots for the terms that are not given."""
    first, *rest = terms
    return [first, *(f"+ {term}" for term in rest), *[r"+ \cdots"] * int(len(rest) + 1 < n_terms)]


def line(name: str, pieces: Sequence[str], result: str) -> Formula:
    return Formula(name, [f"= {pieces[0]}", *pieces[1:], f"= {tex(result)}"])
