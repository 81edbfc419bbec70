"""A scene's table and tree, and what is worked out from them."""

import re
from dataclasses import dataclass
from typing import Any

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
from mlcore.id3 import AccuracyBySize, Node, Pruning, Windowing, accuracy_by_size
from mlcore.kinds import MISSING
from playground.id3.scene import ID3Scene
from playground.tables.source import Source
from playground.work.memory import Memory


@dataclass(frozen=True, eq=False)
class HeldOut:
    """Rows kept back from training, and the tree grown without them."""

    tree: ID3Classifier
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
        self._settings = (self.table, scene.criterion, scene.stop_at_zero_gain, scene.max_depth)

    def _read(self, source: Source) -> Table:
        return mlcore.read_table(source.content, source.options, self.limits)

    @property
    def n_lines(self) -> int:
        """The rows under the header, with or without a class."""
        table = self.table
        return int(max(table.row_numbers.max(), table.unlabelled_row_numbers.max(initial=0)))

    def learner(self, forced: bool = False) -> ID3Classifier:
        scene = self.scene
        return ID3Classifier(
            scene.criterion,
            scene.stop_at_zero_gain,
            scene.max_depth,
            numeric=self.table.numeric,
            forced={choice.path: choice.attribute for choice in scene.forced} if forced else None,
        )

    def _grow(self, forced: bool = False, rows: np.ndarray | None = None) -> ID3Classifier:
        return self.learner(forced).fit(self.table.X, self.table.y, rows=rows)

    @property
    def own_tree(self) -> ID3Classifier:
        """The tree with none of the user's choices."""
        return self.memory.get("own tree", self._settings, self._grow)

    @property
    def tree(self) -> ID3Classifier:
        if not self.scene.forced:
            return self.own_tree
        return self.memory.get("tree", self._tree_key, lambda: self._grow(forced=True))

    @property
    def _tree_key(self) -> tuple[Any, ...]:
        return (self._settings, self.scene.forced)

    @property
    def node(self) -> Node:
        return node_at(self.tree, self.scene.selected)

    def windowing(self) -> Windowing:
        scene, table = self.scene, self.table
        window = min(scene.window, len(table.y))
        return self.memory.get(
            "windowing",
            (self._settings, window, scene.window_seed, scene.window_add),
            lambda: mlcore.grow_by_windowing(
                table.X, table.y, window, scene.window_seed, scene.window_add, self.learner()
            ),
        )

    def held_out(self) -> HeldOut:
        scene = self.scene
        choice = (scene.held_out, scene.test_percent, scene.test_seed, scene.test_rows)
        return self.memory.get("held", (self._tree_key, choice, scene.test_file), self._hold_out)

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
        tree = self._grow(True, np.flatnonzero(~held))
        return HeldOut(tree, table.X[held], table.y[held], table.row_numbers[held])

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
        return HeldOut(self.tree, rows.X[known], rows.y[known], notes=tuple(notes))

    def confusion(self) -> ConfusionMatrix:
        held = self.held_out()
        return self.memory.get(
            "confusion",
            held,
            lambda: confusion_matrix(held.y, held.tree.predict(held.X), held.tree.classes_),
        )

    def accuracy_by_size(self) -> AccuracyBySize:
        held = self.held_out()
        return self.memory.get("by size", held, lambda: accuracy_by_size(held.tree, held.X, held.y))

    def pruning(self) -> Pruning:
        held, strict = self.held_out(), self.scene.strict
        return self.memory.get(
            "pruning", (held, strict), lambda: mlcore.prune(held.tree, held.X, held.y, strict)
        )

    def cross_validation(self) -> CrossValidation:
        scene, table = self.scene, self.table

        def predict_fold(train: np.ndarray, test: np.ndarray) -> np.ndarray:
            return self._grow(True, train).predict(table.X.iloc[test])

        def run() -> CrossValidation:
            folds = stratified_folds(table.y, scene.folds, scene.test_seed)
            return cross_validate(predict_fold, table.y, folds)

        return self.memory.get("folds", (self._tree_key, scene.folds, scene.test_seed), run)


def node_at(tree: ID3Classifier, index: int) -> Node:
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


def pruned_view(pruning: Pruning, n_steps: int) -> tuple[ID3Classifier, int | None]:
    """The tree after some steps, and in it the node that the last of them weighed."""
    tree = pruning.tree_after(n_steps)
    if not n_steps:
        return tree, None
    node = tree.root_
    for step in pruning.unpruned.node(pruning.steps[n_steps - 1].node).lineage[1:]:
        node = next(child for child in node.children if child.condition == step.condition)
    return tree, node.index
