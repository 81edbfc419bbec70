"""A scene's table and tree, and what is worked out from them."""

import re
from dataclasses import dataclass

import numpy as np
import pandas as pd

import mlcore
from mlcore import ID3Classifier, InputError, Limits, Table
from mlcore.data.reading import read_new_rows
from mlcore.evaluation import (
    ConfusionMatrix,
    CrossValidation,
    confusion_matrix,
    cross_validate,
    stratified_folds,
    stratified_split,
)
from mlcore.id3 import (
    AccuracyBySize,
    DecisionTree,
    Node,
    ReducedErrorPruning,
    Windowing,
    accuracy_by_size,
)
from mlcore.kinds import MISSING
from playground.id3.recipes import Grown, Pruned, Recipe, Windowed
from playground.id3.scene import ID3Scene
from playground.tables.source import Source
from playground.work.memory import Memory


@dataclass(frozen=True, eq=False)
class HeldOut:
    """Rows kept back from training."""

    training: np.ndarray  # the positions of the table's other rows
    X: pd.DataFrame
    y: pd.Series
    row_numbers: np.ndarray | None = None  # in the table, unless they are from a second file
    notes: tuple[str, ...] = ()


class ID3Lab:
    """Results for one scene. Each is computed when asked for, and again only if it would differ."""

    def __init__(
        self, scene: ID3Scene, limits: Limits | None = None, memory: Memory | None = None
    ) -> None:
        self.scene = scene
        self.limits = limits or Limits()
        self.memory = memory or Memory()
        self.table: Table = self.memory.get("table", scene.source, lambda: self._read(scene.source))

    def _read(self, source: Source) -> Table:
        return mlcore.read_table(source.content, source.options, self.limits)

    @property
    def n_lines(self) -> int:
        """The rows under the header, with or without a class."""
        table = self.table
        return int(max(table.row_numbers.max(), table.unlabelled_row_numbers.max(initial=0)))

    # How trees are made

    def _grown(self, forced: bool = True) -> Grown:
        scene = self.scene
        settings = {
            "criterion": scene.criterion,
            "stop_at_zero_gain": scene.stop_at_zero_gain,
            "max_depth": scene.max_depth,
            "numeric": self.table.numeric,
            "forced": {choice.path: choice.attribute for choice in scene.forced if forced},
        }
        return Grown(self.table, settings)

    @property
    def _windowed(self) -> Windowed:
        scene = self.scene
        return Windowed(self._grown(False), scene.window, scene.window_add, scene.window_seed)

    @property
    def recipe(self) -> Recipe:
        """How the tree in use is made."""
        scene = self.scene
        if scene.use == "pruned":
            return Pruned(self._grown(), scene.strict, scene.test_percent / 100, scene.test_seed)
        return self._windowed if scene.use == "windowed" else self._grown()

    def fit(self, rows: np.ndarray) -> ID3Classifier:
        """A tree like the one in use, from these rows alone."""
        return self.recipe.fit(rows)

    # The trees

    @property
    def tree(self) -> ID3Classifier:
        """The tree in use, which every tab and export shows."""
        if self.scene.use == "pruned":
            return self.pruning().tree
        return self.windowing().tree if self.scene.use == "windowed" else self.grown

    @property
    def grown(self) -> ID3Classifier:
        """The tree grown on all rows, before any pruning."""
        recipe = self._grown()
        return self.memory.get("grown", recipe, recipe.fit)

    @property
    def own_tree(self) -> ID3Classifier:
        """The tree in use, with none of the user's choices."""
        return self.variant(forced=()).tree if self.scene.forced else self.tree

    def variant(self, **changes: object) -> "ID3Lab":
        """A lab on the same table to compare with, whose results do not displace these."""
        memory = self.memory.within("other")
        memory.put("table", self.scene.source, self.table)
        return ID3Lab(self.scene.but(**changes), self.limits, memory)

    @property
    def can_force(self) -> bool:
        """Each window grows another tree, so a path in one means nothing in the next."""
        return self.scene.use != "windowed"

    @property
    def node(self) -> Node:
        return node_at(self.tree, self.scene.selected)

    def windowing(self) -> Windowing:
        return self.memory.get("windowing", self._windowed, self._windowed.run)

    def pruning(self) -> ReducedErrorPruning:
        held, tree, strict = self.held_out(), self._trained(self._grown()), self.scene.strict
        return self.memory.get(
            "pruning", (held, tree, strict), lambda: mlcore.prune(tree, held.X, held.y, strict)
        )

    # Testing

    def held_out(self) -> HeldOut:
        scene = self.scene
        choice = (scene.held_out, scene.test_percent, scene.test_seed, scene.test_rows)
        return self.memory.get("held", (self.table, choice, scene.test_file), self._hold_out)

    def _hold_out(self) -> HeldOut:
        scene, table = self.scene, self.table
        if scene.held_out == "file":
            return self._hold_out_file()
        if scene.held_out == "rows":
            held = np.isin(table.row_numbers, parse_rows(scene.test_rows, self.n_lines))
        else:
            held = stratified_split(table.y, scene.test_percent / 100, scene.test_seed)
        if held.all() or not held.any():
            raise InputError("Hold out at least one row that has a class, and leave one to train.")
        return HeldOut(np.flatnonzero(~held), table.X[held], table.y[held], table.row_numbers[held])

    def _hold_out_file(self) -> HeldOut:
        if self.scene.test_file is None:
            raise InputError("Upload a second table with the same columns.")
        rows = read_new_rows(self.scene.test_file.content, self.table, self.limits)
        if rows.y is None or (rows.y == MISSING).all():
            raise InputError(
                f"The second table needs its classes, in a {self.table.target} column."
            )
        known = np.asarray(rows.y != MISSING)
        notes: list[str] = [*rows.notes]
        if not known.all():
            notes.append(f"Rows left out for having no class: {(~known).sum():,}.")
        every_row = np.arange(len(self.table.y))
        return HeldOut(every_row, rows.X[known], rows.y[known], notes=tuple(notes))

    def _trained(self, recipe: Recipe) -> ID3Classifier:
        held = self.held_out()
        name = f"trained {type(recipe).__name__}"
        return self.memory.get(name, (recipe, held), lambda: recipe.fit(held.training))

    @property
    def tested(self) -> ID3Classifier:
        """The tree in use, made without the held-out rows."""
        return self.tree if self.scene.use == "pruned" else self._trained(self.recipe)

    def confusion(self) -> ConfusionMatrix:
        held, tree = self.held_out(), self.tested
        return self.memory.get(
            "confusion",
            (held, tree),
            lambda: confusion_matrix(held.y, tree.predict(held.X), tree.classes_),
        )

    def accuracy_by_size(self) -> AccuracyBySize:
        held, tree = self.held_out(), self.tested
        return self.memory.get(
            "by size", (held, tree), lambda: accuracy_by_size(tree, held.X, held.y)
        )

    def cross_validation(self) -> CrossValidation:
        scene, table = self.scene, self.table

        def predict_fold(train: np.ndarray, test: np.ndarray) -> np.ndarray:
            return self.fit(train).predict(table.X.iloc[test])

        def run() -> CrossValidation:
            folds = stratified_folds(table.y, scene.folds, scene.test_seed)
            return cross_validate(predict_fold, table.y, folds)

        return self.memory.get("folds", (self.recipe, scene.folds, scene.test_seed), run)


def node_at(tree: DecisionTree, index: int) -> Node:
    """A link or an Undo may name a node that this tree lacks; then the root stands in."""
    return tree.node(index if index < tree.n_nodes_ else 0)


def training_accuracy(tree: ID3Classifier, table: Table) -> float:
    return float(np.mean(tree.predict(table.X) == np.asarray(table.y)))


def parse_rows(text: str, n_rows: int) -> np.ndarray:
    """Row numbers from `4, 5, 8-9`."""
    chosen = np.zeros(n_rows + 1, bool)
    for part in re.split(r"[,;\s]+", re.sub(r"\s*[-–]\s*", "-", text).strip(",; ")):
        found = re.fullmatch(r"(\d{1,9})(?:-(\d{1,9}))?", part)
        if not found:
            raise InputError("Type the numbers of the rows to hold out, such as 4, 5, 8-10.")
        first, last = sorted((int(found[1]), int(found[2] or found[1])))
        if first < 1 or last > n_rows:
            raise InputError(f"The table has rows 1 to {n_rows:,}, so {part} is not in it.")
        chosen[first : last + 1] = True
    return np.flatnonzero(chosen)


def pruned_view(pruning: ReducedErrorPruning, n_steps: int) -> tuple[ID3Classifier, int | None]:
    """The tree after some steps, and in it the node that the last of them weighed."""
    tree = pruning.tree_after(n_steps)
    if not n_steps:
        return tree, None
    node = tree.root_
    for step in pruning.unpruned.node(pruning.steps[n_steps - 1].node).lineage[1:]:
        node = next(child for child in node.children if child.condition == step.condition)
    return tree, node.index
