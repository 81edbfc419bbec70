"""A scene's table and tree, and what is worked out from them."""

from dataclasses import replace
from typing import Any, Self

import numpy as np
import pandas as pd

from mlcore import Limits, Table
from mlcore.id3 import (
    CRITERIA,
    METHODS,
    PRUNINGS,
    AccuracyBySize,
    DecisionTree,
    Method,
    Node,
    Pruning,
    PruningMethod,
    Settings,
    ValidatedPath,
    Windowing,
    accuracy_by_size,
    cross_validate_path,
)
from playground.evaluation.held_out import Examples, HeldOut, hold_out
from playground.evaluation.scores import Scores, score_folds, score_held_out
from playground.id3.recipes import Grown, Pruned, Recipe, Windowed
from playground.id3.scene import ID3Scene
from playground.tables.record import TableRecord
from playground.work.memory import Memory


class ID3Lab:
    """Results for one scene. Each is computed when asked for, and again only if it would differ."""

    def __init__(
        self, scene: ID3Scene, limits: Limits | None = None, memory: Memory | None = None
    ) -> None:
        self.scene = scene
        self.limits = limits or Limits()
        self.memory = memory or Memory()
        self.table: Table = self.memory.get("table", scene.data, scene.data.table)

    @classmethod
    def of(cls, table: Table, limits: Limits | None = None, **settings: Any) -> Self:
        """A lab on a table that is already read, as the command has."""
        data, memory = TableRecord.from_table(table), Memory()
        memory.put("table", data, table)
        return cls(ID3Scene(data=data).but(**settings), limits, memory)

    # How trees are made

    @property
    def regression(self) -> bool:
        return self.table.predicts_numbers

    @property
    def method(self) -> Method:
        return METHODS[self.scene.method]

    @property
    def criteria(self) -> list[str]:
        """Those that fit the target: classes, or a number."""
        return [name for name, record in CRITERIA.items() if record.regression == self.regression]

    @property
    def settings(self) -> Settings:
        """The scene's settings as they apply to this table. Pruning comes afterwards."""
        settings, fitting = self.scene.settings, self.criteria
        wanted = (settings.criterion, self.method.settings.criterion, *fitting)
        return replace(
            settings,
            criterion=next(name for name in wanted if name in fitting),
            confidence=None,
            ccp_alpha=0,
            numeric=self.table.numeric,
            forced={forced.path: forced.choice for forced in self.scene.forced},
        )

    @property
    def prunings(self) -> dict[str, PruningMethod]:
        """Those that fit the target."""
        classes = not self.regression
        return {name: method for name, method in PRUNINGS.items() if classes or method.regression}

    @property
    def pruning_method(self) -> PruningMethod:
        return self.prunings.get(self.scene.pruning) or self.prunings["cost_complexity"]

    @property
    def use(self) -> str:
        """Which tree is in use. A way that needs classes gives way to the grown tree."""
        scene = self.scene
        fits = {
            "pruned": scene.pruning in self.prunings,
            "windowed": not self.regression,
        }
        return scene.use if fits.get(scene.use) else "grown"

    @property
    def name(self) -> str:
        """Of the tree in use."""
        ending = {
            "pruned": f" after {self.pruning_method.title.lower()} pruning",
            "windowed": " grown by windowing",
        }
        kind = "Regression" if self.regression else self.method.title
        return f"{kind} tree{ending.get(self.use, '')}"

    @property
    def _grown(self) -> Grown:
        self.table.check()
        return Grown(self.table, self.settings)

    @property
    def _pruned(self) -> Pruned:
        scene, method = self.scene, self.pruning_method
        parameter = getattr(scene, method.parameter)
        return Pruned(self._grown, method, parameter, scene.test_percent / 100, scene.test_seed)

    @property
    def _windowed(self) -> Windowed:
        scene, grown = self.scene, Grown(self.table, replace(self.settings, forced=None))
        return Windowed(grown, scene.window, scene.window_add, scene.window_seed)

    @property
    def recipe(self) -> Recipe:
        """How the tree in use is made."""
        if self.use == "pruned":
            return self._pruned
        return self._windowed if self.use == "windowed" else self._grown

    @property
    def y(self) -> pd.Series:
        """The classes, or the numbers of a regression."""
        return self._grown.y

    def fit(self, rows: np.ndarray) -> DecisionTree:
        """A tree like the one in use, from these rows alone."""
        return self.recipe.fit(rows)

    # The trees

    @property
    def tree(self) -> DecisionTree:
        """The tree in use, which every tab and export shows."""
        if self.use == "pruned":
            return self.pruning().tree
        return self.windowing().tree if self.use == "windowed" else self.grown

    @property
    def grown(self) -> DecisionTree:
        """The tree grown on all rows, before any pruning."""
        recipe = self._grown
        return self.memory.get("grown", recipe, recipe.fit)

    @property
    def own_tree(self) -> DecisionTree:
        """The tree in use, with none of the user's choices."""
        return self.variant(forced=()).tree if self.scene.forced else self.tree

    def variant(self, **changes: object) -> ID3Lab:
        """A lab on the same table to compare with, whose results do not displace these."""
        memory = self.memory.within("other")
        memory.put("table", self.scene.data, self.table)
        return ID3Lab(self.scene.but(**changes), self.limits, memory)

    @property
    def can_force(self) -> bool:
        """Each window grows another tree, so a path in one means nothing in the next."""
        return self.use != "windowed"

    @property
    def node(self) -> Node:
        return node_at(self.tree, self.scene.selected)

    def windowing(self) -> Windowing:
        return self.memory.get("windowing", self._windowed, self._windowed.run)

    @property
    def unpruned(self) -> DecisionTree:
        """What pruning starts from. A method that needs pruning rows has it grown without them."""
        return self._trained(self._grown) if self.pruning_method.held_out else self.grown

    def pruning(self) -> Pruning:
        recipe, tree = self._pruned, self.unpruned
        held = self.held_out() if recipe.method.held_out else None
        rows = (held.X, held.y) if held else ()
        return self.memory.get("pruning", (recipe, tree, held), lambda: recipe.run(tree, *rows))

    def alpha_sequence(self) -> ValidatedPath:
        key = self.grown, min(self.scene.folds, len(self.y)), self.scene.test_seed
        return self.memory.get("alphas", key, lambda: cross_validate_path(*key))

    @property
    def judged_by_held_out(self) -> bool:
        """Whether the held-out rows pruned the tree in use."""
        return self.use == "pruned" and self.pruning_method.held_out

    # Testing

    @property
    def examples(self) -> Examples:
        table = self.table
        return Examples(table.X, self.y, table.row_numbers, len(self.scene.data), lambda: table)

    def held_out(self) -> HeldOut:
        key = self.table, self.scene.test_choice
        return self.memory.get(
            "held", key, lambda: hold_out(self.scene, self.examples, self.limits)
        )

    def _trained(self, recipe: Recipe) -> DecisionTree:
        held = self.held_out()
        name = f"trained {type(recipe).__name__}"
        return self.memory.get(name, (recipe, held), lambda: recipe.fit(held.training))

    @property
    def tested(self) -> DecisionTree:
        """The tree in use, made without the held-out rows."""
        return self.tree if self.judged_by_held_out else self._trained(self.recipe)

    def test_scores(self) -> Scores:
        held, tree = self.held_out(), self.tested
        return self.memory.get(
            "test scores",
            (held, tree),
            lambda: score_held_out(self.examples, held, tree.predict(held.X), tree.classes_),
        )

    def accuracy_by_size(self) -> AccuracyBySize:
        held, tree = self.held_out(), self.tested
        return self.memory.get(
            "by size", (held, tree), lambda: accuracy_by_size(tree, held.X, held.y)
        )

    def fold_scores(self) -> Scores:
        def predict(training: np.ndarray, rows: pd.DataFrame) -> np.ndarray:
            return self.fit(training).predict(rows)

        return self.memory.get(
            "folds",
            (self.recipe, self.scene.folds, self.scene.test_seed),
            lambda: score_folds(self.scene, self.examples, predict, self.grown.classes_),
        )


def node_at(tree: DecisionTree, index: int) -> Node:
    """A link or an Undo may name a node that this tree lacks; then the root stands in."""
    return tree.node(index if index < tree.n_nodes_ else 0)


def training_accuracy(tree: DecisionTree, table: Table) -> float:
    return float(np.mean(tree.predict(table.X) == np.asarray(table.y, object)))


def pruned_view(pruning: Pruning, n_steps: int) -> tuple[DecisionTree, int | None]:
    """The tree after some steps, and in it the node that the last of them weighed."""
    tree = pruning.tree_after(n_steps)
    if not n_steps:
        return tree, None
    node = tree.node_at(pruning.unpruned.node(pruning.steps[n_steps - 1].node).path)
    return tree, node.index if node else None
