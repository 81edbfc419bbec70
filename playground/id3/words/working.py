"""A node's arithmetic, line by line, with the real fractions put in."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np

from mlcore.id3 import ID3Classifier, Node, Split
from playground.document.blocks import Document, Formula, Heading, Remark
from playground.document.words import count, decimals, listed
from playground.id3.words.notation import DEFAULT, Notation
from playground.id3.words.phrases import branch_of, branch_text, largest, split_text

MOST_ATTRIBUTES = 12
MOST_TERMS = 16


@dataclass(frozen=True)
class _Impurity:
    """Entropy and Gini are worked alike: before the split, in each branch, after, and the drop."""

    symbols: tuple[str, str, str]
    pieces: Callable[[np.ndarray], list[str]]
    before: float
    branches: np.ndarray
    after: float
    drop: float


def node_working(
    tree: ID3Classifier,
    node: Node,
    notation: Notation = DEFAULT,
    attributes: Sequence[str] | None = None,
    most: int = MOST_ATTRIBUTES,
) -> Document:
    """The working for some candidates; by default for all, up to the best `most`."""
    if not node.n_rows:
        return []
    document: Document = [_line(notation.write(notation.info), _entropy(node.counts), node.info)]
    if tree.criterion == "gini":
        document.append(_line(notation.write(notation.gini), _gini(node.counts), node.gini))
    names = _best_candidates(node, most) if attributes is None else attributes
    for name in names:
        document += _split_working(node, node.candidates[name], notation)
    if attributes is None and len(names) < len(node.candidates):
        rest = count(len(node.candidates) - len(names), "other candidate")
        document.append(Remark(f"The working for {rest} is left out."))
    return document


def _best_candidates(node: Node, most: int) -> list[str]:
    """The chosen attribute and its nearest rivals, from left to right."""
    scores = node.scores
    best = sorted(scores, key=lambda name: (name != node.attribute, -scores[name]))[:most]
    return [name for name in scores if name in best]


def _split_working(node: Node, split: Split, notation: Notation) -> Document:
    symbols = notation.info, notation.remainder, notation.gain
    entropy = _Impurity(symbols, _entropy, node.info, split.infos, split.info, split.gain)
    document = [Heading(split_text(split), 4), *_drop(entropy, split, notation)]
    if split.criterion == "gain_ratio":
        document += _ratio(split, notation)
    if split.criterion == "gini":
        symbols = notation.gini, notation.gini_remainder, notation.gini_decrease
        gini = _Impurity(symbols, _gini, node.gini, split.ginis, split.gini, split.gini_decrease)
        document += _drop(gini, split, notation)
    return document + _left_out(split)


def _drop(impurity: _Impurity, split: Split, notation: Notation) -> Document:
    of_rows, after, drop = impurity.symbols
    total = split.sizes.sum()
    document: Document = []
    for branch in _shown(split.sizes):
        symbol = notation.write(of_rows, branch=branch + 1)
        name = f"{branch_text(branch_of(split, branch))}: {symbol}"
        pieces = impurity.pieces(split.counts[branch])
        document.append(_line(name, pieces, impurity.branches[branch]))
    weighted = _terms(
        split.sizes,
        "+",
        lambda branch: (
            rf"\frac{{{split.sizes[branch]}}}{{{total}}} \times "
            + decimals(impurity.branches[branch])
        ),
    )
    weighted[0] = weighted[0].removeprefix("+ ")
    difference = f"{decimals(impurity.before)} - {decimals(impurity.after)}"
    # What a reader gets from the figures as printed, carrying on from either line above.
    weighted_by_hand = _rounded(split.sizes @ _rounded_each(impurity.branches) / total)
    by_hand = [_rounded(impurity.before) - x for x in (weighted_by_hand, _rounded(impurity.after))]
    return [
        *document,
        _line(notation.write(after, split.attribute), weighted, impurity.after),
        _line(notation.write(drop, split.attribute), [difference], impurity.drop),
        *_rounding_remark(impurity.drop, by_hand),
    ]


def _ratio(split: Split, notation: Notation) -> Document:
    symbol = notation.write(notation.split_info, split.attribute)
    quotient = rf"\frac{{{decimals(split.gain)}}}{{{decimals(split.split_info)}}}"
    divisor = _rounded(split.split_info)
    return [
        _line(symbol, _entropy(split.sizes), split.split_info),
        _line(notation.write(notation.gain_ratio, split.attribute), [quotient], split.gain_ratio),
        *_rounding_remark(split.gain_ratio, [_rounded(split.gain) / divisor] if divisor else []),
    ]


def _rounding_remark(exact: float, by_hand: list[float]) -> Document:
    others = sorted({decimals(value) for value in by_hand} - {decimals(exact)})
    if not others:
        return []
    return [
        Remark(
            f"Rounding along the way, as books often do, gives {' or '.join(others)}. "
            f"Without that it is {decimals(exact, 6)}."
        )
    ]


def _left_out(split: Split) -> Document:
    empty = np.flatnonzero(split.sizes == 0)
    document: Document = []
    if len(empty) > MOST_TERMS:
        document.append(Remark(f"{len(empty):,} branches have no rows, and add nothing."))
    elif len(empty):
        names = listed(branch_text(branch_of(split, branch)) for branch in empty.tolist())
        document.append(Remark(f"A branch with no rows adds nothing: {names}."))
    if (filled := len(split.sizes) - len(empty)) > MOST_TERMS:
        shown = f"The {MOST_TERMS} largest of {filled:,} branches are written out"
        document.append(Remark(f"{shown}; the totals count them all."))
    return document


def _entropy(counts: np.ndarray) -> list[str]:
    share = _shares(counts)
    return _terms(counts, "-", lambda i: rf"{share(i)} \log_2 {share(i)}")


def _gini(counts: np.ndarray) -> list[str]:
    share = _shares(counts)
    return ["1", *_terms(counts, "-", lambda i: rf"\left({share(i)}\right)^2")]


def _shares(counts: np.ndarray) -> Callable[[int], str]:
    total = counts.sum()
    return lambda i: rf"\frac{{{counts[i]}}}{{{total}}}"


def _terms(sizes: np.ndarray, sign: str, term: Callable[[int], str]) -> list[str]:
    """A signed term for each size that is not zero, with dots for the tail of a long sum."""
    terms = [f"{sign} {term(i)}" for i in _shown(sizes)]
    return terms + [rf"{sign} \cdots"] * int(len(terms) < np.count_nonzero(sizes))


def _shown(sizes: np.ndarray) -> list[int]:
    return [i for i in largest(sizes, MOST_TERMS) if sizes[i]]


def _line(name: str, pieces: list[str], value: float) -> Formula:
    return Formula(name, [f"= {pieces[0]}", *pieces[1:], f"= {decimals(value)}"])


def _rounded(value: float) -> float:
    return float(decimals(value))


def _rounded_each(values: np.ndarray) -> np.ndarray:
    distinct, places = np.unique(values, return_inverse=True)
    return np.array([_rounded(value) for value in distinct])[places]
