"""The numbers that a lesson can quote or make claims about. Each is read from mlcore's results."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

import numpy as np

from mlcore import InputError
from mlcore.evaluation import regression_errors
from mlcore.id3 import DecisionTree, ReducedErrorPruning, Split
from mlcore.id3.information import error_rate, gini
from mlcore.knn import leave_one_out
from playground.document.words import decimals, listed, measure, percent
from playground.id3.lab import ID3Lab, training_accuracy
from playground.id3.new_rows import trace
from playground.id3.words.phrases import answer_text
from playground.knn.lab import Answer, KnnLab
from playground.knn.words.answer import outcome, verdict
from playground.lessons.scenes import pruned, steps_taken
from playground.lessons.shares import Distribution


@dataclass(frozen=True)
class Measure:
    """`of` is the kind of thing that must be named after `of`, if any; `read` is then given it."""

    read: Callable[..., Any]
    show: Callable[[Any], str] = "{:,}".format
    of: str = ""


def _named[T](things: Mapping[str, T], name: str, kind: str) -> T:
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


def _fitted_values(lab: KnnLab) -> np.ndarray:
    return lab.model.knn.predict(lab.model.X.iloc[lab.model.training])


def _training_accuracy(lab: KnnLab) -> float:
    return float(np.mean(_fitted_values(lab) == lab.model.y[lab.model.training]))


def _rmse(lab: KnnLab, predicted: np.ndarray) -> float:
    return regression_errors(lab.model.y[lab.model.training], predicted).rmse


def _of_target(numbers: bool, measures: dict[str, Measure]) -> dict[str, Measure]:
    """These measures, refusing a target of the other kind."""

    def read(measure: Measure, lab: KnnLab) -> Any:
        if lab.scene.predicts_numbers != numbers:
            needed = "a numeric target" if numbers else "classes"
            raise InputError(f"The measures {listed(measures)} need a scene with {needed}.")
        return measure.read(lab)

    return {name: replace(m, read=partial(read, m)) for name, m in measures.items()}


def _prediction(lab: KnnLab) -> float | str:
    result = outcome(lab.scene, _answer(lab))
    return result if lab.scene.predicts_numbers else lab.scene.classes[int(result)]


def _candidate(lab: ID3Lab, attribute: str) -> Split:
    return _named(lab.tree.root_.candidates, attribute, "attribute")


def _bits(shares: Distribution, name: str) -> float:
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


OF_CLASSES = {
    "errors": Measure(lambda lab: len(lab.model.missed_when_left_out)),
    "accuracy": Measure(
        lambda lab: 1 - len(lab.model.missed_when_left_out) / len(lab.model.training), percent
    ),
    "training_accuracy": Measure(_training_accuracy, percent),
}
OF_NUMBERS = {
    "rmse": Measure(lambda lab: _rmse(lab, leave_one_out(lab.model.knn)), measure),
    "training_rmse": Measure(lambda lab: _rmse(lab, _fitted_values(lab)), measure),
    "spread": Measure(lambda lab: round(float(np.ptp(_fitted_values(lab))), 9), measure),
}
KNN = {
    "points": Measure(lambda lab: len(lab.model.training)),
    **_of_target(False, OF_CLASSES),
    **_of_target(True, OF_NUMBERS),
}
QUERY = {
    "answer": Measure(_prediction, answer_text),
    "vote": Measure(lambda lab: verdict(lab.scene, _answer(lab)), str),
    "nearest": Measure(lambda lab: int(_answer(lab).rows[0]) + 1),
    "distance": Measure(_distance, measure, of="point"),
}
SHARES = {
    "messages": Measure(lambda shares: len(shares.messages)),
    "entropy": Measure(lambda shares: shares.entropy, decimals),
    "gini": Measure(lambda shares: float(gini(shares.counts)), decimals),
    "error": Measure(lambda shares: float(error_rate(shares.counts)), decimals),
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
PATH = {
    "answer": Measure(lambda lab: trace(lab).label, answer_text),
    "tests": Measure(lambda lab: len(trace(lab).nodes) - 1),
}
GROWTH = {
    "decision": Measure(lambda lab: lab.node.attribute or "leaf", str),
    "node_rows": Measure(lambda lab: lab.node.n_rows),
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
    "columns": KNN | QUERY,
    "shares": SHARES,
    "impurity": SHARES,
    "path": TREE | PATH,
    "growth": TREE | GROWTH,
    "tree": TREE,
    "pruning": PRUNING,
}


def measure_named(figure: str, name: str) -> Measure:
    return _named(MEASURES[figure], name, "measure")
