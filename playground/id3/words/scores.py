"""How trees fare: beside one another, on held-out rows, and on new rows."""

import numpy as np
import pandas as pd

from mlcore import ID3Classifier, Table
from mlcore.evaluation import CrossValidation
from mlcore.id3 import AccuracyBySize, Node, ReducedErrorPruning, Round, Windowing
from playground.document.blocks import Document, Grid, Heading, Paragraph, Remark
from playground.document.words import as_typed, count, decimals, listed, percent
from playground.evaluation.words import accuracy_heading, confusion_grid
from playground.id3.lab import HeldOut, ID3Lab, training_accuracy
from playground.id3.new_rows import Answers
from playground.id3.words.grids import rows_grid
from playground.id3.words.summaries import needs, pruning_verdict, round_verdict, rows_in_words

MOST_ROWS = 20
MOST_LISTED = 60


def _side_by_side(table: Table, trees: dict[str, ID3Classifier]) -> Grid:
    rows = [
        [name, *(f"{n:,}" for n in sizes), percent(training_accuracy(tree, table))]
        for name, tree in trees.items()
        for sizes in [(tree.n_decisions_, tree.n_leaves_, tree.depth_)]
    ]
    return Grid(["Tree", "Decisions", "Leaves", "Depth", "Right on the table"], rows)


def unmet_needs(lab: ID3Lab) -> list[str]:
    return lab.memory.get("needs", lab.tree.tree_, lambda: needs(lab.table, lab.tree))


def beside_own_tree(lab: ID3Lab) -> Document:
    return [_side_by_side(lab.table, {"Yours": lab.tree, "ID3's own": lab.own_tree})]


def tree_name(lab: ID3Lab) -> str:
    return {
        "grown": "the ID3 tree",
        "pruned": "the ID3 tree after reduced-error pruning",
        "windowed": "the ID3 tree grown by windowing",
    }[lab.scene.use]


def unused_forced(lab: ID3Lab) -> str:
    if lab.scene.forced and (lab.scene.panel == "windowing" or not lab.can_force):
        return "Your forced splits do not apply in windowing: each window grows its own tree."
    return ""


def on_all_rows(lab: ID3Lab) -> ID3Classifier:
    return lab.variant(forced=()).grown if lab.scene.forced else lab.grown


def beside_full_tree(lab: ID3Lab) -> Document:
    run = lab.windowing()
    used = f"{len(run.rounds[-1].window):,} of {count(len(lab.table.y), 'row')}"
    return [
        Paragraph(f"Windowing ended after {count(len(run.rounds), 'round')}, with {used}."),
        _side_by_side(lab.table, {"By windowing": run.tree, "On all rows": on_all_rows(lab)}),
    ]


def round_report(table: Table, round_: Round, place: int) -> Document:
    """A heading and a verdict, then the rows."""
    document: Document = [Heading(f"Round {place + 1}"), Paragraph(round_verdict(table, round_))]
    if len(round_.exceptions):
        document.append(Heading("The exceptions; those added are in bold", 4))
        document += rows_grid(table, round_.exceptions, MOST_ROWS, marked=round_.added)
    return [*document, Heading("The window", 4), *rows_grid(table, round_.window, MOST_ROWS)]


def rounds_table(run: Windowing) -> Document:
    sizes = [
        (n, len(r.window), len(r.exceptions), len(r.added)) for n, r in enumerate(run.rounds, 1)
    ]
    return [
        Grid(["Round", "Window", "Exceptions", "Added"], [[f"{n:,}" for n in r] for r in sizes])
    ]


def test_report(lab: ID3Lab) -> Document:
    matrix, training = lab.confusion(), lab.accuracy_by_size().training[-1]
    return [
        accuracy_heading(matrix),
        Paragraph(f"On its own training rows the tree scores {percent(training)}."),
        confusion_grid(matrix),
        *about_held_out(lab),
    ]


def about_held_out(lab: ID3Lab) -> Document:
    key = lab.held_out(), lab.tested
    return lab.memory.get("about held", key, lambda: _held_out_remarks(*key))


def _held_out_remarks(held: HeldOut, tree: ID3Classifier) -> Document:
    """Which rows these are, and whatever about them would make a score puzzling."""
    remarks = list(held.notes)
    if held.row_numbers is not None:
        remarks.append(f"Held out: {rows_in_words(held.row_numbers, most=20)}.")
    if strange := set(held.y.unique()) - set(tree.classes_):
        remarks.append(f"The training table has no class {listed(sorted(strange))}.")
    if unseen := int(pd.notna(tree.classify(held.X).unseen).sum()):
        remarks.append(f"Stopped early by a value never seen in training: {count(unseen, 'row')}.")
    return [*map(Remark, remarks)]


def sizes_table(accuracy: AccuracyBySize) -> Document:
    rows = [
        [f"{accuracy.sizes[n]:,}", percent(accuracy.training[n]), percent(accuracy.test[n])]
        for n in _spread(len(accuracy.sizes))
    ]
    return [Grid(["Nodes", "Training", "Test"], rows)]


def thresholds_table(node: Node, attribute: str) -> Document:
    curve = node.threshold_curve(attribute)
    places = sorted({*_spread(len(curve.thresholds)), int(np.argmax(curve.scores))})
    rows = [[as_typed(curve.thresholds[n]), decimals(curve.scores[n])] for n in places]
    return [Grid(["Threshold", "Score"], rows)]


def _spread(length: int) -> list[int]:
    """All the places in a short list, and evenly spread ones in a long one."""
    return np.linspace(0, length - 1, min(length, MOST_LISTED)).round().astype(int).tolist()


def folds_report(folds: CrossValidation) -> Document:
    each = ", ".join(percent(accuracy) for accuracy in folds.accuracies)
    return [
        Heading(f"Cross-validated accuracy {percent(folds.accuracy)}", 3),
        Paragraph(f"Each row is classified by a tree that never saw it. By fold: {each}."),
    ]


def pruning_report(pruning: ReducedErrorPruning, place: int) -> Document:
    place, total = min(place, len(pruning.steps)), pruning.n_rows
    if place:
        now = pruning_verdict(pruning, place - 1)
    elif pruning.steps:
        now = "From the bottom up, each subtree is weighed against a leaf. Press Next to begin."
    else:
        now = "The tree is a single leaf, so there is nothing to prune."
    ends = {
        "Before pruning": (pruning.unpruned, pruning.right_before),
        "After every step": (pruning.tree, pruning.right_after),
    }
    rows = [
        [name, f"{tree.n_nodes_:,}", f"{right:,}/{total:,}", percent(right / total)]
        for name, (tree, right) in ends.items()
    ]
    return [
        Paragraph(now),
        Grid(["Tree", "Nodes", "Pruning rows right", "Share"], rows),
        Remark(
            "These rows decided what was pruned, so the score on them flatters the pruned tree. "
            "A fair score needs further rows."
        ),
    ]


def answers_report(answers: Answers, page: range) -> Document:
    frame, flagged = answers.frame, answers.n_flagged
    unseen = f" Flagged for a value never seen in training: {flagged:,}." if flagged else ""
    # The answers come first, since a wide table scrolls.
    shown = frame.iloc[page, [-2, *([-1] if flagged else []), *range(frame.shape[1] - 2)]]
    return [
        Paragraph(f"{answers.name}: {count(len(frame), 'row')} classified.{unseen}"),
        *map(Remark, answers.notes),
        Grid(list(shown.columns), shown.astype(str).to_numpy().tolist()),
    ]
