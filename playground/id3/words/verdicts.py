"""What happened at a node, or to a new row, and why."""

import numpy as np

from mlcore.id3 import TIE, DecisionTree, Node, Split, Trace
from playground.document.blocks import Document, Grid, Remark
from playground.document.words import decimals, listed, measure, tex
from playground.id3.words.grids import MOST_CLASSES
from playground.id3.words.notation import DEFAULT, Notation
from playground.id3.words.phrases import (
    amount,
    answer_text,
    clipped,
    cut_text,
    figure,
    largest,
    path_text,
    rows_text,
    split_text,
)
from playground.id3.words.working import MOST_TERMS, added, line

MOST_CONDITIONS = 8
LONGEST_PATH = 50
FIRST_CLASS = "the class that comes first in the table is taken"


def node_title(node: Node) -> str:
    """Where a node is: the conditions that lead to it."""
    return path_text(node.conditions, MOST_CONDITIONS) or "The root"


def node_verdict(tree: DecisionTree, node: Node, notation: Notation = DEFAULT) -> str:
    if (split := node.split) is None:
        return _leaf_verdict(tree, node)
    symbol = notation.write(notation.symbols(tree.criterion_).score, clipped(split.attribute))
    result = f"{split_text(split)}: {symbol} = {figure(tree, split.score)}"
    if node.forced:
        return f"You chose to split on {result}. {_own_choice(tree, node, split)}"
    sentences = [f"Split on {result}{_standing(node)}.", _tie(tree, node, split)]
    if split.score <= TIE * node.impurity:
        sentences.append("Nothing is gained here, but growth goes on, as later splits may gain.")
    return " ".join(filter(None, [*sentences, _tie_within(tree, node, split)]))


def _contenders(node: Node) -> dict[str, float]:
    dropped = node.shortlist.dropped if node.shortlist else ()
    return {name: score for name, score in node.scores.items() if name not in dropped}


def _standing(node: Node) -> str:
    if node.tied:
        return ""
    if len(node.candidates) == 1:
        return ". It is the only candidate"
    if len(_contenders(node)) < len(node.candidates):
        return ", the highest of those with at least the average gain"
    return ", the highest"


def _tie(tree: DecisionTree, node: Node, split: Split) -> str:
    score = figure(tree, split.score)
    if node.tied:
        return f"{listed(map(clipped, node.tied))} tie at {score}; the leftmost column is taken."
    rivals = {name: score for name, score in _contenders(node).items() if name != split.attribute}
    rival = max(rivals, key=rivals.__getitem__, default=None)
    if rival is None or figure(tree, rivals[rival]) != score:
        return ""
    return f"{clipped(rival)} only seems to tie: it is lower by {split.score - rivals[rival]:.1e}."


def _own_choice(tree: DecisionTree, node: Node, split: Split) -> str:
    """What would have been done at a node where the user chose."""
    if not (scores := _contenders(node)):
        return "Otherwise it would be a leaf."
    best = node.candidates[node.tied[0] if node.tied else max(scores, key=scores.__getitem__)]
    if best.test == split.test:
        return "That is the best test too."
    if split.attribute in node.tied and node.candidates[split.attribute].test == split.test:
        return f"{listed(map(clipped, node.tied))} tie, and the leftmost is {split_text(best)}."
    return f"The best test is {split_text(best)}, with {figure(tree, best.score)}."


def _tie_within(tree: DecisionTree, node: Node, split: Split) -> str:
    """Among the thresholds or groupings of the chosen attribute."""
    if not cut_text(split):
        return ""
    tried = node.tried(split.attribute)
    by_gain = tree.criterion_.c45_rules and not split.groups
    scores = np.where(tried.allowed, tried.gains if by_gain else tried.scores, -np.inf)
    tied = np.flatnonzero(scores >= scores.max() - TIE * node.impurity).tolist()
    doubt = "" if tried.exact else "Not every grouping was tried, so a better one may exist."
    if len(tied) < 2:
        return doubt
    if split.groups:
        return f"{len(tied):,} groupings tie; the first that was tried is taken. {doubt}".rstrip()
    names = [cut_text(tried[place]) for place in tied[:4]] + [""] * (len(tied) - 4)
    return f"The thresholds {listed(names, 4)} tie; the lowest is taken."


def _leaf_verdict(tree: DecisionTree, node: Node) -> str:
    settings, answer = tree.settings_, answer_text(node.label)
    summary = "mean" if settings.regression else "majority"
    if node.stop == "pure":
        rows = "The only row is" if node.n_rows == 1 else f"All {node.n_rows:,} rows are"
        return f"{rows} {answer}, so the node is pure and becomes a leaf."
    if node.stop == "no_rows":
        tie = _majority_tie(tree, node.lineage[-2])
        above = f"the {summary} of the node above: {answer}"
        return f"No rows come this way, so the leaf takes {above}. {tie}".rstrip()
    reason = {
        "no_attribute": "No attribute is left that tells these rows apart",
        "depth": f"The depth limit of {settings.max_depth} is reached",
        "few_rows": f"A node needs {rows_text(settings.min_samples_split)} to be split",
        "few_in_branches": "No test gives two branches enough rows, "
        f"at least {settings.min_samples_leaf:,} each",
        "zero_gain": "No test gains anything"
        + ", and the tree is set to stop at zero gain" * (not settings.scoring.c45_rules),
        "collapsed": "The subtree grown here made no fewer training errors than a leaf",
        "forced": "You chose to stop here",
        "pruned": "The subtree grown here was pruned",
    }[str(node.stop)]
    if settings.regression:
        return f"{reason}, so the leaf takes the mean of its {rows_text(node.weight)}: {answer}."
    majority = f"{answer}, with {amount(node.counts.max())} of {rows_text(node.weight)}"
    return f"{reason}, so the leaf takes {majority}. {_majority_tie(tree, node)}".rstrip()


def _majority_tie(tree: DecisionTree, node: Node) -> str:
    if not node.majority_tied:
        return ""
    tied = tree.classes_[np.isclose(node.counts, node.counts.max(), rtol=1e-9)]
    return f"{listed(map(clipped, tied))} tie for the majority; {FIRST_CLASS}."


def trace_verdict(trace: Trace) -> str:
    """The answer for a new row, and the path that gave it."""
    end, answer, numeric = trace.nodes[-1], answer_text(trace.label), not trace.shares.size
    path, summary = path_text(end.conditions, LONGEST_PATH), "mean" if numeric else "majority"
    where = f"where {path}" if path else "at the root"
    if trace.shared:
        shared = (
            f"{answer}. The row has no {clipped(end.attribute)}, which is asked {where}, so a part "
            "of it goes down each branch, and the answers are added by weight."
        )
        tied = np.isclose(trace.shares, trace.shares.max(initial=0), rtol=1e-9).sum() > 1
        stopped = f" A part stops at a test of {clipped(trace.unseen)}, whose value is new there."
        return (
            shared
            + stopped * bool(trace.unseen)
            + f" The shares tie, so {FIRST_CLASS}." * int(tied)
        )
    voters = end if end.weight else trace.nodes[-2]
    tie = f" The majority is tied, so {FIRST_CLASS}." if voters.majority_tied else ""
    if trace.unseen is not None:
        return (
            f"{answer}. The row stops {where} and takes the {summary} there, since its "
            f"{clipped(trace.unseen)} was never seen at that node in training.{tie}"
        )
    if not path:
        return f"{answer}, because the tree is a single leaf.{tie}"
    if not end.weight:
        empty = f"No training row came this way, so it is the {summary} above."
        return f"{answer}, because {path}. {empty}{tie}"
    mean = f" That is the mean of the leaf's {rows_text(end.weight)}." if numeric else ""
    return f"{answer}, because {path}.{mean}{tie}"


def trace_working(tree: DecisionTree, trace: Trace) -> Document:
    """Where the parts of a shared row end, and how their answers add up."""
    if not trace.shared:
        return []
    heaviest = largest(np.array([weight for _, weight in trace.ends]), MOST_TERMS)
    ends = [trace.ends[place] for place in heaviest]
    if tree.settings_.regression:
        answers = {"Mean": ([measure(node.label) for node, _ in ends], measure(trace.label))}
    else:
        answers = {
            f"Share of {clipped(tree.classes_[c])}": (
                [decimals(node.shares[c]) for node, _ in ends],
                decimals(trace.shares[c]),
            )
            for c in largest(trace.shares, MOST_CLASSES)
            if trace.shares[c]
        }
    weights = [measure(weight) for _, weight in ends]
    columns = [[node_title(node) for node, _ in ends], weights, *(c for c, _ in answers.values())]
    document: Document = [
        Grid(["A part ends at", "Weight", *answers], [*zip(*columns, strict=True)])
    ]
    for name, (parts, total) in answers.items():
        terms = (rf"{tex(w)} \times {tex(part)}" for w, part in zip(weights, parts, strict=True))
        document.append(line(name, added(terms, len(trace.ends)), total))
    remark = "A part's weight is the product of its branches' shares of the known training rows."
    if len(ends) < len(trace.ends):
        remark += f" These are the {len(ends)} heaviest of {len(trace.ends):,} parts."
    return [*document, Remark(remark)]
