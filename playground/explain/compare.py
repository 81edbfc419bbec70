"""KNN beside the tree, in words."""

from mlcore.evaluation import CrossValidation
from playground.explain.document import Document, Heading
from playground.explain.words import listed, percent
from playground.scene.compare import FOLDS
from playground.scene.knn.model import KnnScene


def score_line(method: str, score: CrossValidation | None) -> Document:
    if score is None:
        return [Heading(f"{method}: add {FOLDS} or more points for a score", 3)]
    return [Heading(f"{method}: {percent(score.accuracy)} cross-validated", 3)]


def comparison_remarks(scene: KnnScene) -> list[str]:
    remarks = [f"Both are scored on the same {FOLDS} folds. Either plane can be edited."]
    if len(scene.used) > 2:
        drawn = listed(scene.points.features[axis] for axis in scene.drawn)
        remarks.append(f"Here both use only the two drawn features, {drawn}.")
    return remarks
