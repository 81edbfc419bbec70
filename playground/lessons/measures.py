"""The numbers that a lesson can quote or make claims about. Each is read from mlcore's results."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any, TypeVar

import numpy as np

from mlcore import InputError
from mlcore.id3 import DecisionTree, ReducedErrorPruning, Split
from playground.document.words import decimals, listed, measure, percent
from playground.id3.lab import ID3Lab, training_accuracy
from playground.knn.lab import Answer, KnnLab
from playground.knn.words.answer import verdict
from playground.lessons.scenes import pruned, steps_taken
from playground.lessons.shares import Shares

T = TypeVar("T")


@dataclass(frozen=True)
class Measure:
    """`of` is the kind of thing that must be named after `of`, if any; `read` is then given it."""

    read: Callable[..., Any]
    show: Callable[[Any], str] = "{:,}".format
    of: str = ""


def _named(things: Mapping[str, T], name: str, kind: str) -> T:
    if name not in things:
        raise InputError(f"There is no {kind} {name}. Choose from {listed(things, most=12)}.")
    return things[name]


def _answer(lab: KnnLab) -> Answer:
    if lab.answer is None:
        raise InputError("There is no query to classify. Use a neighbours figure, with points.")
    return lab.answer


def _distance(lab: KnnLab, point: str) -> float:
    numbers = {str(row + 1): place for place, row in enumerate(lab.model.training.tolist())}
    ranking = lab.model.knn.ranking(_answer(lab).working.query, len(numbers))
    return ranking.distances[ranking.rows == _named(numbers, point, "point")].item()


def _training_accuracy(lab: KnnLab) -> float:
    model = lab.model
    answers = model.knn.predict(model.X.iloc[model.training])
    return float(np.mean(answers == model.y[model.training]))


def _candidate(lab: ID3Lab, attribute: str) -> Split:
    return _named(lab.tree.root_.candidates, attribute, "attribute")


def _bits(shares: Shares, name: str) -> float:
    return _named({m.name: m.bits for m in shares.messages}, name, "message")


def _reduced_error(lab: ID3Lab) -> ReducedErrorPruning:
    if not isinstance(pruning := lab.pruning(), ReducedErrorPruning):
        raise InputError("Only reduced-error pruning has held-out rows to measure.")
    return pruning


def _right_after_steps(lab: ID3Lab) -> float:
    pruning, taken = _reduced_error(lab), steps_taken(lab)
    return pruning.steps[taken - 1].right_overall if taken else pruning.right_before


def _pruned_training_accuracy(lab: ID3Lab) -> float:
    tree = pruned(lab)[0]
    rows = tree.root_.rows
    return float(np.mean(tree.predict(lab.table.X.iloc[rows]) == np.asarray(lab.table.y)[rows]))


def _sizes(tree_of: Callable[[ID3Lab], DecisionTree]) -> dict[str, Measure]:
    return {
        "rows": Measure(lambda lab: tree_of(lab).root_.n_rows),
        "nodes": Measure(lambda lab: tree_of(lab).n_nodes_),
        "leaves": Measure(lambda lab: tree_of(lab).n_leaves_),
        "depth": Measure(lambda lab: tree_of(lab).depth_),
    }


KNN = {
    "points": Measure(lambda lab: len(lab.model.training)),
    "errors": Measure(lambda lab: len(lab.model.missed_when_left_out)),
    "accuracy": Measure(
        lambda lab: 1 - len(lab.model.missed_when_left_out) / len(lab.model.training), percent
    ),
    "training_accuracy": Measure(_training_accuracy, percent),
}
QUERY = {
    "answer": Measure(lambda lab: lab.scene.classes[_answer(lab).working.label], str),
    "vote": Measure(lambda lab: verdict(lab.scene, _answer(lab)), str),
    "nearest": Measure(lambda lab: int(_answer(lab).rows[0]) + 1),
    "distance": Measure(_distance, measure, of="point"),
}
SHARES = {
    "messages": Measure(lambda shares: len(shares.messages)),
    "entropy": Measure(lambda shares: shares.entropy, decimals),
    "bits": Measure(_bits, decimals, of="message"),
}
TREE = _sizes(lambda lab: lab.tree) | {
    "training_accuracy": Measure(lambda lab: training_accuracy(lab.tree, lab.table), percent),
    "entropy": Measure(lambda lab: lab.tree.root_.info, decimals),
    "best": Measure(lambda lab: lab.own_tree.root_.attribute or "none", str),
    "gain": Measure(lambda lab, name: _candidate(lab, name).gain, decimals, of="attribute"),
    "gain_ratio": Measure(
        lambda lab, name: _candidate(lab, name).gain_ratio, decimals, of="attribute"
    ),
}
PRUNING = _sizes(lambda lab: pruned(lab)[0]) | {
    "training_accuracy": Measure(_pruned_training_accuracy, percent),
    "accuracy": Measure(lambda lab: _right_after_steps(lab) / _reduced_error(lab).n_rows, percent),
    "held_out": Measure(lambda lab: _reduced_error(lab).n_rows),
    "steps": Measure(lambda lab: len(lab.pruning().steps)),
}
MEASURES = {
    "neighbours": KNN | QUERY,
    "regions": KNN,
    "shares": SHARES,
    "tree": TREE,
    "pruning": PRUNING,
}


def measure_named(figure: str, name: str) -> Measure:
    return _named(MEASURES[figure], name, "measure")
