"""Each step of pruning: what it weighed, the arithmetic, and what it did."""

from functools import singledispatch
from typing import Any, NamedTuple

import numpy as np

from mlcore.id3 import (
    ChiSquarePruning,
    CostComplexityPruning,
    DecisionTree,
    Node,
    PessimisticPruning,
    Pruning,
    ReducedErrorPruning,
    ValidatedPath,
    estimated_errors,
)
from mlcore.id3.pruning.pessimistic import MARGIN
from playground.document.blocks import Document, Formula, Grid, Paragraph, Remark
from playground.document.words import as_typed, count, decimals, measure, percent, tex
from playground.id3.words.grids import MOST_CLASSES
from playground.id3.words.phrases import (
    Reminder,
    amount,
    answer_text,
    branch_text,
    clipped,
    largest,
    path_text,
    rows_text,
    spread,
)
from playground.id3.words.verdicts import MOST_CONDITIONS
from playground.id3.words.working import MOST_TERMS, added, fraction, line, number


class Explained(NamedTuple):
    verdict: str
    working: Document


def pruning_verdict(pruning: Pruning, place: int) -> str:
    return _at(pruning, place).verdict


def pruning_step(pruning: Pruning, place: int) -> Document:
    """`pruning.steps[place]` in a few sentences, and then in figures."""
    verdict, working = _at(pruning, place)
    return [Paragraph(verdict), *working]


def _at(pruning: Pruning, place: int) -> Explained:
    step = pruning.steps[place]
    return _explained(pruning, step, pruning.unpruned.node(step.node))


@singledispatch
def _explained(pruning: Pruning, step: Any, node: Node) -> Explained:
    """A method with no words of its own still says what it did."""
    return Explained(f"At {_split(node)}, the subtree {_outcome(step)}.", [])


def _split(node: Node) -> str:
    path = path_text(node.conditions, MOST_CONDITIONS)
    return f"the split on {clipped(node.attribute)} " + (f"under {path}" if path else "at the root")


def _outcome(step: Any) -> str:
    return "is pruned" if step.pruned else "stays"


def _branch(node: Node) -> str:
    return branch_text(node.conditions[-1])


def precise(value: float) -> str:
    """Costs and p-values are compared where three decimals would show too little."""
    return measure(value) if value == 0 or value >= 1 else f"{value:.4g}"


@_explained.register
def _reduced_error(pruning: ReducedErrorPruning, step: Any, node: Node) -> Explained:
    leaf, reaching = f"a leaf “{answer_text(node.label)}”", rows_text(step.n_rows, "pruning row")
    if pruning.unpruned.settings_.regression:
        weighed = (
            f"On the {reaching} reaching {_split(node)}, the subtree's squared errors add up to "
            f"{measure(step.errors_as_subtree)}, and those of {leaf} to "
            f"{measure(step.errors_as_leaf)}."
        )
        overall = f"The tree's now add up to {measure(step.errors_overall)}."
    else:
        weighed = (
            f"Of the {reaching} reaching {_split(node)}, the subtree gets "
            f"{amount(step.right_as_subtree)} right, and {leaf} gets {amount(step.right_as_leaf)}."
        )
        right = f"{amount(step.right_overall)} of {count(pruning.n_rows, 'pruning row')}"
        overall = f"The tree now gets {right} right."
    if not step.n_rows:
        weighed = f"No pruning row reaches {_split(node)}."
    if np.isclose(step.errors_as_leaf, step.errors_as_subtree, rtol=1e-9, atol=0):
        reason = "The leaf does no worse" if step.pruned else "Strict pruning needs a gain"
    else:
        reason = f"The leaf does {'better' if step.pruned else 'worse'}"
    return Explained(f"{weighed} {reason}, so the subtree {_outcome(step)}. {overall}", [])


@_explained.register
def _pessimistic(pruning: PessimisticPruning, step: Any, node: Node) -> Explained:
    verdict = (
        f"At {_split(node)}, the subtree is expected to make {decimals(step.as_subtree)} errors, "
        f"and a leaf “{answer_text(node.label)}” to make {decimals(step.as_leaf)}. That is "
        f"{'no more' if step.pruned else 'more'} than the subtree's plus {MARGIN}, so the subtree "
        f"{_outcome(step)}."
    )
    children = node.filled_children
    shown = largest(np.array([child.weight for child in children]), MOST_TERMS)
    rows = []
    for child, estimate in ((children[place], step.below[place]) for place in shown):
        as_leaf = estimated_errors(child.weight, child.errors, pruning.confidence)
        errors = amount(child.errors) if np.isclose(estimate, as_leaf, rtol=1e-12) else "a subtree"
        rows.append([_branch(child), amount(child.weight), errors, decimals(estimate)])
    rows.append(["As one leaf", amount(step.weight), amount(step.errors), decimals(step.as_leaf)])
    subtree = added((decimals(step.below[place]) for place in shown), len(children))
    return Explained(
        verdict,
        [
            Grid(
                [clipped(node.attribute), "Rows n", "Errors e", "Expected"], rows, [len(rows) - 1]
            ),
            line("Subtree", subtree, decimals(step.as_subtree)),
            *_estimate(pruning, step.weight, step.errors),
            Reminder(
                f"At a confidence c of {as_typed(pruning.confidence)}, z is {decimals(pruning.z)}. "
                "Each leaf is worked in the same way, but one with no error is given "
                "n × (1 − ⁿ√c)."
            ),
        ],
    )


def _estimate(pruning: PessimisticPruning, weight: float, errors: float) -> Document:
    """The upper end of the Wilson interval, times the number of rows."""
    n, z = number(weight), decimals(pruning.z)
    none, one, result = map(
        decimals, estimated_errors(weight, [0, 1, errors], pruning.confidence).tolist()
    )
    if errors < 1:
        between = [none, rf"+ {number(errors)} \times ({one} - {none})"]
        return [line("Leaf, between no error and one", between, result)]
    if errors + 0.5 >= weight:
        return [Formula("Leaf, with nearly every row wrong", [f"= {result}"])]
    rate = (errors + 0.5) / weight
    f, v = decimals(rate), precise(rate * (1 - rate) / weight + (pruning.z / 2 / weight) ** 2)
    terms = [rf"\frac{{{f} \times (1 - {f})}}{{{n}}}", rf"+ \frac{{{z}^2}}{{4 \times {n}^2}}"]
    pieces = [
        rf"\frac{{{n}}}{{1 + {z}^2 / {n}}}",
        rf"\times [{f} + \frac{{{z}^2}}{{2 \times {n}}}",
        rf"+ {z} \times \sqrt{{{tex(v)}}}]",
    ]
    return [
        line("Error rate", [rf"\frac{{{number(errors)} + 0.5}}{{{n}}}"], f),
        line("Its variance", terms, v),
        line("Leaf", pieces, result),
    ]


@_explained.register
def _chi_square(pruning: ChiSquarePruning, step: Any, node: Node) -> Explained:
    freedom = count(step.degrees, "degree")
    verdict = (
        f"For {_split(node)}, χ² = {decimals(step.statistic)} with {freedom} of freedom, and "
        f"p = {precise(step.p_value)}. That is {'above' if step.pruned else 'not above'} "
        f"{as_typed(pruning.significance)}, so the split "
        f"{'could be chance, and is pruned' if step.pruned else 'is significant, and stays'}."
    )
    observed, expected, children = step.observed, step.expected, node.filled_children
    present = int(np.count_nonzero(node.counts))
    classes = [c for c in largest(node.counts, MOST_CLASSES) if node.counts[c]]
    branches = largest(observed.sum(1), MOST_TERMS)
    labels = [*map(clipped, pruning.unpruned.classes_[classes]), "Rows"]

    def grid(title: str, counts: np.ndarray) -> Grid:
        rows = [
            [_branch(children[b]), *map(amount, [*counts[b, classes], counts[b].sum()])]
            for b in branches
        ]
        return Grid([title, *labels], rows)

    cells = [(number(observed[b, c]), number(expected[b, c])) for b in branches for c in classes]
    terms = (rf"\frac{{({seen} - {due})^2}}{{{due}}}" for seen, due in cells[:MOST_TERMS])
    remark = "An expected count is the branch's rows times the class's share of the node."
    if len(cells) < len(children) * present:
        remark += " Only the largest branches and classes are shown; the sum counts them all."
    return Explained(
        verdict,
        [
            grid("Observed", observed),
            grid("Expected", expected),
            Reminder(remark),
            line("χ²", added(terms, len(children) * present), decimals(step.statistic)),
            line(
                "Degrees of freedom",
                [rf"({len(children)} - 1) \times ({present} - 1)"],
                str(step.degrees),
            ),
        ],
    )


@_explained.register
def _cost_complexity(pruning: CostComplexityPruning, step: Any, node: Node) -> Explained:
    tree, alpha = (
        pruning.unpruned,
        precise(step.alpha) if step.alpha > 1e-11 * step.cost_as_leaf else "0",
    )
    verdict = (
        f"The weakest link is {_split(node)}, which is worth {alpha} for each extra leaf. That is "
        f"{'no more' if step.pruned else 'more'} than α = {precise(pruning.alpha)}, so "
        + ("it is pruned" if step.pruned else "it stays, and so does every other")
        + f". The tree {'now ' * step.pruned}has "
        + f"{count(step.leaves_after, 'leaf', 'leaves')}{' with rows' * bool(tree.n_empty_)}."
    )
    as_leaf, as_subtree = precise(step.cost_as_leaf), precise(step.cost_as_subtree)
    share = fraction(node.weight, tree.root_.weight)
    worth = rf"\frac{{{tex(as_leaf)} - {tex(as_subtree)}}}{{{step.n_leaves} - 1}}"
    return Explained(
        verdict,
        [
            line("R(leaf)", [rf"{share} \times {tex(precise(node.impurity))}"], as_leaf),
            Formula(f"R(subtree), over its {step.n_leaves:,} leaves", [f"= {tex(as_subtree)}"]),
            line("Worth", [worth], alpha),
            Reminder(
                f"The cost R of a leaf is its share of the training rows times its impurity "
                f"({tree.criterion_.measure}). A subtree costs the sum of its leaves."
            ),
        ],
    )


def before_and_after(pruning: Pruning) -> Document:
    trees = {"Before pruning": pruning.unpruned, "After every step": pruning.tree}
    regression = pruning.unpruned.settings_.regression
    header = ["Tree", "Nodes", "Leaves", "Training RMSE" if regression else "Training errors"]
    rows = [
        [name, f"{tree.n_nodes_:,}", f"{tree.n_leaves_:,}", _training_error(tree)]
        for name, tree in trees.items()
    ]
    if not isinstance(pruning, ReducedErrorPruning):
        return [Grid(header, rows)]
    n = pruning.n_rows
    for row, errors in zip(rows, (pruning.errors_before, pruning.errors_after), strict=True):
        row[2:] = (
            [measure((errors / n) ** 0.5)]
            if regression
            else [f"{amount(n - errors)}/{n:,}", percent(1 - errors / n)]
        )
    header[2:] = ["RMSE on the pruning rows"] if regression else ["Pruning rows right", "Share"]
    return [Grid(header, rows)]


def _training_error(tree: DecisionTree) -> str:
    errors = sum(node.errors for node in tree.nodes(empty=False) if node.is_leaf)
    return (
        measure((errors / tree.root_.weight) ** 0.5)
        if tree.settings_.regression
        else amount(errors)
    )


def sequence_places(validated: ValidatedPath, current: int) -> list[int]:
    """The trees of the sequence that are listed: all, unless there are very many."""
    return sorted({*spread(len(validated.errors)), validated.best, validated.one_se, current})


def sequence_note(validated: ValidatedPath, place: int) -> str:
    if place == validated.best:
        return "least error"
    return "smallest within one standard error" if place == validated.one_se else ""


def sequence_grid(tree: DecisionTree, validated: ValidatedPath, current: int) -> Document:
    """The trees that rising alpha gives, with the present one in bold."""
    path, places = validated.path, sequence_places(validated, current)
    regression = tree.settings_.regression
    error = measure if regression else percent
    rows = [
        [
            precise(path.alphas[place]),
            f"{path.n_leaves[place]:,}",
            precise(path.costs[place]),
            f"{error(validated.errors[place])} ± {error(validated.standard_errors[place])}",
            sequence_note(validated, place),
        ]
        for place in places
    ]
    header = [
        "From α",
        "Leaves with rows" if tree.n_empty_ else "Leaves",
        "Cost R",
        f"Cross-validated {'MSE' if regression else 'error'}",
        "Note",
    ]
    some = f"These are {len(places)} of the {len(path.alphas):,} trees."
    return [
        Grid(header, rows, [places.index(current)]),
        *[Remark(some)] * (len(places) < len(path.alphas)),
    ]
