"""How trees fare: beside one another, on held-out rows, and on new rows."""

import numpy as np
import pandas as pd

from mlcore.evaluation import Errors
from mlcore.id3 import AccuracyBySize, DecisionTree
from playground.document.blocks import Document, Grid, Remark
from playground.document.words import count, listed, measure, percent
from playground.evaluation.held_out import HeldOut
from playground.evaluation.words import held_out_remarks
from playground.id3.lab import ID3Lab
from playground.id3.words.needs import needs
from playground.id3.words.phrases import spread
from playground.id3.words.question import place_in_words
from playground.id3.words.windowing import windowing_summary

FLATTERED = (
    "These rows decided what was pruned, so the score on them flatters the pruned tree. "
    "A fair score needs further rows, as cross-validation uses."
)


def _side_by_side(lab: ID3Lab, trees: dict[str, DecisionTree]) -> Grid:
    rows = [
        [name, *(f"{n:,}" for n in sizes), _score(lab, lab.y, tree.predict(lab.table.X))]
        for name, tree in trees.items()
        for sizes in [(tree.n_decisions_, tree.n_leaves_, tree.depth_)]
    ]
    score = "RMSE" if lab.regression else "Right"
    return Grid(["Tree", "Decisions", "Leaves", "Depth", f"{score} on the table"], rows)


def _score(lab: ID3Lab, actual: pd.Series | np.ndarray, predicted: np.ndarray) -> str:
    if lab.regression:
        return measure(Errors(predicted.astype(float) - np.asarray(actual, float)).rmse)
    return percent(np.mean(predicted == np.asarray(actual, object)))


def unmet_needs(lab: ID3Lab) -> list[str]:
    return lab.memory.get("needs", lab.tree, lambda: needs(lab.table, lab.tree))


def beside_own_tree(lab: ID3Lab) -> Document:
    return [_side_by_side(lab, {"Yours": lab.tree, f"{lab.method.title}'s own": lab.own_tree})]


def unused_forced(lab: ID3Lab) -> str:
    """The forced splits that the tree in view does not show."""
    panel = lab.scene.panel
    if not lab.scene.forced:
        return ""
    if panel == "windowing" or (not lab.can_force and panel != "prune"):
        return "Your forced splits do not apply in windowing: each window grows its own tree."
    tree = lab.tested if panel == "test" else lab.unpruned if panel == "prune" else lab.tree
    if not (unused := tree.unused_forced_):
        return ""
    return (
        f"What you forced {listed(map(place_in_words, unused), 3)} does not apply to this tree. "
        "It has no such node, the test cannot be made there, or it was pruned."
    )


def on_all_rows(lab: ID3Lab) -> DecisionTree:
    return lab.variant(forced=()).grown if lab.scene.forced else lab.grown


def beside_full_tree(lab: ID3Lab) -> Document:
    run = lab.windowing()
    return [
        windowing_summary(lab.table, run),
        _side_by_side(lab, {"By windowing": run.tree, "On all rows": on_all_rows(lab)}),
    ]


def about_the_test(lab: ID3Lab) -> tuple[str, Document]:
    """The training score to hold the test's against, and remarks on the test rows."""
    tree, rows = lab.tested, lab.tested.root_.rows
    training = lab.memory.get(
        "training score",
        tree,
        lambda: _score(lab, lab.y.iloc[rows], tree.predict(lab.table.X.iloc[rows])),
    )
    score = f"{'has RMSE' if lab.regression else 'scores'} {training}"
    flattered = [Remark(FLATTERED)] * lab.judged_by_held_out
    remarks = [*flattered, *about_held_out(lab, lab.tested)]
    return f"On its own training rows the tree {score}.", remarks


def about_held_out(lab: ID3Lab, tree: DecisionTree) -> Document:
    held = lab.held_out()
    return lab.memory.get("about held", (held, tree), lambda: _held_out_remarks(lab, held, tree))


def _held_out_remarks(lab: ID3Lab, held: HeldOut, tree: DecisionTree) -> Document:
    """Which rows these are, and whatever about them would make a score puzzling."""
    remarks, classified = held_out_remarks(lab.examples, held), tree.classify(held.X)
    if unseen := int(pd.notna(classified.unseen).sum()):
        remarks.append(f"Stopped early by a value never seen in training: {count(unseen, 'row')}.")
    if classified.shared.any() or any(split.missing for split in tree.root_.candidates.values()):
        remarks.append(
            "A row with a missing value is shared among branches. In pruning and in the curve "
            "against size, each of its parts is scored on its own."
        )
    return [*map(Remark, remarks)]


def sizes_table(accuracy: AccuracyBySize, regression: bool) -> Document:
    score = measure if regression else percent
    rows = [
        [f"{accuracy.sizes[n]:,}", score(accuracy.training[n]), score(accuracy.test[n])]
        for n in spread(len(accuracy.sizes))
    ]
    return [Grid(["Nodes", "Training", "Test"], rows)]
