"""Four ways to cut a grown tree back. Each keeps its steps."""

from collections.abc import Callable
from typing import NamedTuple

from mlcore.id3.pruning.chi_square import prune_chi_square
from mlcore.id3.pruning.cost_complexity import prune_cost_complexity
from mlcore.id3.pruning.pessimistic import prune_pessimistic
from mlcore.id3.pruning.reduced_error import prune
from mlcore.id3.pruning.steps import Pruning


class PruningMethod(NamedTuple):
    name: str
    title: str
    formula: str  # when a subtree becomes a leaf
    prune: Callable[..., Pruning]
    parameter: str  # the last argument of `prune`
    default: bool | float
    held_out: bool = False  # whether `prune` takes rows and their classes after the tree
    regression: bool = False  # whether it can prune a regression tree


PRUNINGS = {
    method.name: method
    for method in [
        PruningMethod(
            name="reduced_error",
            title="Reduced-error",
            formula="held-out errors of the leaf ≤ those of the subtree",
            prune=prune,
            parameter="strict",
            default=False,
            held_out=True,
            regression=True,
        ),
        PruningMethod(
            name="pessimistic",
            title="Pessimistic",
            formula="estimated errors of the leaf ≤ those of the subtree + 0.1",
            prune=prune_pessimistic,
            parameter="confidence",
            default=0.25,
        ),
        PruningMethod(
            name="chi_square",
            title="Chi-square",
            formula="p > significance, for χ² = Σ (observed − expected)² / expected",
            prune=prune_chi_square,
            parameter="significance",
            default=0.05,
        ),
        PruningMethod(
            name="cost_complexity",
            title="Cost-complexity",
            formula="(R(leaf) − R(subtree)) / (leaves − 1) ≤ α",
            prune=prune_cost_complexity,
            parameter="alpha",
            default=0.01,
            regression=True,
        ),
    ]
}
