"""KNN beside the tree, in words."""

import math

import numpy as np

from mlcore.evaluation import CrossValidation, regression_errors
from playground.compare.lab import FOLDS, CompareLab
from playground.document.blocks import Document, Heading, Paragraph, Remark
from playground.document.words import brief, count, listed, measure, percent
from playground.knn.words.answer import settings_in_words


def question(lab: CompareLab) -> Document:
    """What is asked while the answers are hidden, with all that they depend on."""
    depth = lab.settings.max_depth
    limit = f"a depth limit of {depth}" if depth else "no depth limit"
    return [
        Heading("Which regions will each draw, and which will score better?"),
        Paragraph(
            f"KNN uses {settings_in_words(lab.scene)}. "
            f"The tree is grown by {lab.method.title}, with {limit}."
        ),
        Remark(" ".join(remarks(lab))),
    ]


def knn_score(lab: CompareLab, score: CrossValidation | None) -> Document:
    return _score(lab, "KNN", score, f"With {settings_in_words(lab.scene)}.")


def tree_score(lab: CompareLab, score: CrossValidation | None) -> Document:
    leaves = count(len(lab.decisions) + 1, "leaf", "leaves")
    size = f"With {leaves}, {count(lab.tree.depth_, 'level')} deep."
    whole = "" if lab.step is None else " This is the whole tree's score."
    return _score(lab, lab.method.title, score, size + whole)


def _score(lab: CompareLab, model: str, score: CrossValidation | None, detail: str) -> Document:
    if score is None:
        result = f"a score needs {FOLDS} points"
    elif lab.scene.predicts_numbers:
        errors = regression_errors(score.actual, score.predictions)
        result = f"RMSE {measure(errors.rmse)} cross-validated"
    else:
        result = f"{percent(score.accuracy)} cross-validated"
    return [Heading(f"{model}: {result}"), Paragraph(detail)]


def cut_status(lab: CompareLab) -> str:
    node, total = lab.last_cut, len(lab.decisions)
    if node is None:
        return "No cut yet" if lab.step is not None else count(total, "cut")
    test = f"{node.attribute} ≤ {brief(node.threshold or 0)}"
    return f"Cut {lab.compare.cuts:,} of {total:,}: {test}"


def remarks(lab: CompareLab) -> list[str]:
    scene, turning = lab.scene, lab.turning
    said = [*_new_axes(lab), f"Both are scored on the same {FOLDS} folds."]
    if len(scene.points.features) > 2:
        said.append(f"Here both use only the two drawn features, {listed(lab.titles)}.")
    if lab.compare.rotation and not turning.rotation:
        said.append("One feature cannot be rotated.")
    elif turning.rotation and not math.isclose(*scene.view.spans):
        said.append(
            "The axes have different scales, so turning the picture also stretches the data, "
            "which KNN does notice."
        )
    return said


def _new_axes(lab: CompareLab) -> list[str]:
    """Such as `u = 0.707107 × x − 0.707107 × y + 5`."""
    turning = lab.turning
    offsets = turning.forward(np.zeros((1, 2)))[0]
    formulas = [
        f"{name} = {_sum([*zip(turning.matrix[n], lab.titles, strict=False), (offsets[n], '')])}"
        for n, name in enumerate(lab.names)
        if turning.changes[n]
    ]
    if not formulas:
        return []
    done = [f"rotated by {turning.rotation}°"] * bool(turning.rotation)
    done += [f"stretched ×{turning.stretch} across"] * (turning.stretch > 1)
    return [f"The points are {listed(done)}: {listed(formulas)}."]


def _sum(terms: list[tuple[float, str]]) -> str:
    text = " ".join(
        f"{'−' if factor < 0 else '+'} {abs(factor):.6g}{name and f' × {name}'}"
        for factor, name in terms
        if factor
    )
    return text.removeprefix("+ ")
