"""KNN beside the tree, in words."""

import math

from mlcore.evaluation import CrossValidation
from mlcore.id3 import Node
from playground.compare.lab import FOLDS, CompareLab
from playground.document.blocks import Document, Heading, Paragraph, Remark
from playground.document.words import brief, count, listed, percent
from playground.knn.scene import KnnScene
from playground.knn.words.answer import settings_in_words
from playground.work.scene import CompareScene


def question(scene: KnnScene, compare: CompareScene) -> Document:
    """What is asked while the answers are hidden, with every setting that they depend on."""
    fields = CompareScene.model_fields
    own = [
        f"{fields[name].title or name.capitalize()}: {value}."
        for name, value in compare
        if value != fields[name].default
    ]
    return [
        Heading("Which regions will each classifier draw, and which will score better?"),
        Paragraph(" ".join([f"KNN uses {settings_in_words(scene)}.", *own])),
        Remark(f"Both are scored by cross-validation on the same {FOLDS} folds."),
    ]


def knn_score(lab: CompareLab, score: CrossValidation | None) -> Document:
    return _score("KNN", score, f"With {settings_in_words(lab.knn.scene)}.")


def tree_score(lab: CompareLab, score: CrossValidation | None) -> Document:
    leaves, levels = count(lab.tree.n_leaves_, "leaf", "leaves"), count(lab.tree.depth_, "level")
    return _score("Tree", score, f"With {leaves}, {levels} deep.")


def _score(method: str, score: CrossValidation | None, settings: str) -> Document:
    result = (
        f"{percent(score.accuracy)} cross-validated" if score else f"a score needs {FOLDS} points"
    )
    return [Heading(f"{method}: {result}"), Paragraph(settings)]


def branch_line(lab: CompareLab, node: Node) -> str:
    """Such as `x ≤ 7.1 → B`. Rotated points have more digits than anyone needs to read."""
    test = "Every point"
    if node.condition:
        name, sign, _ = node.condition
        test = f"{name} {sign.replace('<=', '≤')} {brief(node.lineage[-2].threshold or 0)}"
    return f"{test} → {lab.knn.scene.classes[node.label]}" if node.is_leaf else test


def comparison_remarks(scene: KnnScene, rotation: int) -> list[str]:
    remarks = [f"Both are scored on the same {FOLDS} folds. Either plane can be edited."]
    if len(scene.points.features) > 2:
        drawn = listed(scene.points.features[axis] for axis in scene.drawn)
        remarks.append(f"Here both use only the two drawn features, {drawn}.")
    if rotation and len(scene.drawn) < 2:
        remarks.append("One feature cannot be rotated.")
    elif rotation and not math.isclose(*scene.view.spans):
        remarks.append(
            "The axes have different scales, so turning the picture also stretches the data, "
            "which KNN does notice."
        )
    return remarks
