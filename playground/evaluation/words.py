"""Scores and answers in words, with their working, for either lab."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import pandas as pd

from mlcore.evaluation import ConfusionMatrix
from playground.charts.style import ClassStyle, class_styles
from playground.document.blocks import Document, Formula, Grid, Heading, Paragraph, Remark
from playground.document.words import (
    brief,
    count,
    decimals,
    listed,
    measure,
    percent,
    row_list,
    shortened,
    tex,
)
from playground.evaluation.answers import Answers
from playground.evaluation.held_out import Examples, HeldOut
from playground.evaluation.scores import Scores

MOST_CLASSES = 20
LONGEST_NAME = 40
UNDEFINED = "–"


def score_text(scores: Scores) -> str:
    """The one figure by which a model is judged."""
    return measure(scores.errors.rmse) if scores.regression else percent(scores.matrix.accuracy)


def scores_report(scores: Scores, beside: str = "") -> Document:
    """`beside` follows the baseline, as another figure to hold the score against."""
    kind = "Test" if scores.folds is None else "Cross-validated"
    level = 2 if scores.folds is None else 3
    sentences = Paragraph(" ".join([*_by_fold(scores), _baseline(scores), beside]).strip())
    if scores.regression:
        rmse, mae = measure(scores.errors.rmse), measure(scores.errors.mae)
        return [Heading(f"{kind} RMSE {rmse}, MAE {mae}", level), sentences]
    matrix = scores.matrix
    right = f"{matrix.right:,} of {matrix.total:,}"
    return [
        Heading(f"{kind} accuracy {percent(matrix.accuracy)}: {right}", level),
        sentences,
        confusion_grid(matrix, _styles(scores)),
        *_class_scores(scores),
    ]


def _by_fold(scores: Scores) -> list[str]:
    if scores.folds is None:
        return []
    each = (score_text(scores.of(scores.folds == fold)) for fold in np.unique(scores.folds))
    alone = " is a fold of its own, and" * (int(scores.folds.max()) + 1 == len(scores.folds))
    return [
        f"Each row{alone} is answered by a model that never saw it. By fold: {', '.join(each)}."
    ]


def _baseline(scores: Scores) -> str:
    guesses = pd.unique(scores.guessed)
    named = f", {_text(guesses[0])}," if len(guesses) == 1 else ""
    if scores.regression:
        errors = scores.baseline.errors
        figures = f"RMSE {measure(errors.rmse)} and MAE {measure(errors.mae)}"
        return f"Always guessing the training mean{named} gives {figures}."
    return (
        f"Always guessing the commonest training class{named} scores {score_text(scores.baseline)}."
    )


def confusion_grid(matrix: ConfusionMatrix, styles: Sequence[ClassStyle] = ()) -> Grid:
    """Actual classes down the side, and predicted ones across."""
    shown = _present(matrix)
    labels, counts = [*map(_text, matrix.classes[shown])], matrix.counts[np.ix_(shown, shown)]
    dots = [styles[n] for n in shown] if styles and len(shown) <= MOST_CLASSES else []
    if len(labels) > MOST_CLASSES:
        starts = np.arange(MOST_CLASSES)
        counts = np.add.reduceat(np.add.reduceat(counts, starts, axis=0), starts, axis=1)
        labels[MOST_CLASSES - 1 :] = [f"{len(labels) - MOST_CLASSES + 1:,} other classes"]
    rows = [[label, *(f"{n:,}" for n in row)] for label, row in zip(labels, counts, strict=True)]
    return Grid(["Actual ↓ Predicted →", *labels], rows, dots=dots)


def _class_scores(scores: Scores) -> Document:
    matrix, styles = scores.matrix, _styles(scores)
    present = _present(matrix)
    figures = np.array([matrix.precision, matrix.recall, matrix.f1]).T[present]
    shown = present[:MOST_CLASSES]
    rows = [
        [_text(matrix.classes[n]), *map(_share, own)]
        for n, own in zip(shown, figures, strict=False)
    ]
    means = map(decimals, np.nan_to_num(figures).mean(axis=0))
    remarks = ["Mean over the classes: precision {}, recall {}, F1 {}.".format(*means)]
    if np.isnan(figures).any():
        remarks.append(f"{UNDEFINED} is 0 / 0, which counts as 0 in a mean.")
    if len(shown) < len(present):
        remarks.append(f"The working has all {len(present):,} classes.")
    return [
        Grid(["Class", "Precision", "Recall", "F1"], rows, dots=[styles[n] for n in shown]),
        Remark(" ".join(remarks)),
    ]


def n_worked(scores: Scores) -> int:
    """How many classes, or for regression rows, the working goes through."""
    return len(scores.actual) if scores.regression else len(_present(scores.matrix))


def scores_working(scores: Scores, page: range) -> Document:
    return _errors_working(scores, page) if scores.regression else _matrix_working(scores, page)


def _matrix_working(scores: Scores, page: range) -> Document:
    matrix = scores.matrix
    document: Document = [
        Formula("Accuracy", _fraction(matrix.right, matrix.total, matrix.accuracy)),
        Paragraph(
            "For each class, the true positives (TP) are on the diagonal of the confusion matrix. "
            "The false positives (FP) are the rest of its column, and the false negatives (FN) "
            "are the rest of its row."
        ),
    ]
    for n in _present(matrix)[page]:
        tp = matrix.hits[n]
        fp, fn = matrix.n_predicted[n] - tp, matrix.n_actual[n] - tp
        lines = {
            "Precision": ("TP", "TP + FP", tp, f"{tp} + {fp}", matrix.precision[n]),
            "Recall": ("TP", "TP + FN", tp, f"{tp} + {fn}", matrix.recall[n]),
            "F1": ("2 TP", "2 TP + FP + FN", 2 * tp, f"{2 * tp} + {fp} + {fn}", matrix.f1[n]),
        }
        document.append(Heading(f"{_text(matrix.classes[n])}: TP {tp:,}, FP {fp:,}, FN {fn:,}", 4))
        document += [
            Formula(
                name, [rf"= \frac{{\text{{{above}}}}}{{\text{{{below}}}}}", *_fraction(*numbers)]
            )
            for name, (above, below, *numbers) in lines.items()
        ]
    document.append(Remark("F1 is also 2 × precision × recall / (precision + recall)."))
    if len(wrong := scores.row_numbers[scores.actual != scores.predicted]):
        document.append(Remark(f"Classified wrongly: {row_list(wrong, most=30)}."))
    return document


def _fraction(above: Any, below: Any, value: Any) -> list[str]:
    ending = r"\text{, which has no value}" if np.isnan(value) else f"= {decimals(value)}"
    return [rf"= \frac{{{above}}}{{{below}}}", ending]


def _errors_working(scores: Scores, page: range) -> Document:
    errors, n = scores.errors.errors, len(scores.actual)
    squares, sizes = (tex(measure(part.sum())) for part in (np.square(errors), np.abs(errors)))
    rmse = [
        r"= \sqrt{\text{sum of squared errors} / \text{rows}}",
        rf"= \sqrt{{{squares} / {n}}}",
        f"= {tex(measure(scores.errors.rmse))}",
    ]
    mae = [
        r"= \text{sum of absolute errors} / \text{rows}",
        rf"= {sizes} / {n}",
        f"= {tex(measure(scores.errors.mae))}",
    ]
    rows = [
        [
            str(scores.row_numbers[row]),
            brief(scores.actual[row]),
            *map(measure, (scores.predicted[row], errors[row], errors[row] ** 2)),
        ]
        for row in page
    ]
    header = ["Row", "Actual", "Predicted", "Error", "Error²"]
    return [Formula("RMSE", rmse), Formula("MAE", mae), Grid(header, rows)]


def held_out_remarks(examples: Examples, held: HeldOut) -> list[str]:
    """Which rows these are, and any of their classes that the model cannot know."""
    remarks = list(held.notes)
    if not held.from_file:
        remarks.append(f"Held out: {row_list(held.row_numbers, most=20)}.")
    trained_on = examples.y.iloc[held.training]
    if not examples.regression and (strange := set(held.y.unique()) - set(trained_on.unique())):
        remarks.append(f"No training row has the class {listed(map(_text, sorted(strange)))}.")
    return remarks


def answers_summary(answers: Answers) -> Document:
    frame, flagged, unanswered = answers.frame, answers.n_flagged, answers.n_unanswered
    sentences = [f"{answers.name}: {count(len(frame) - unanswered, 'row')} answered."]
    if unanswered:
        sentences.append(f"Not answered, for a missing number: {unanswered:,}.")
    if flagged:
        sentences.append(f"Flagged for a value never seen in training: {flagged:,}.")
    return [Paragraph(" ".join(sentences)), *map(Remark, answers.notes)]


def answers_grid(answers: Answers, page: range) -> Grid:
    """The answers come first, since a wide table scrolls."""
    frame, flags = answers.frame, [-1] if answers.n_flagged else []
    shown = frame.iloc[page, [-2, *flags, *range(frame.shape[1] - 2)]]
    return Grid(list(shown.columns), [[*map(_text, row)] for row in shown.to_numpy(object)])


def _present(matrix: ConfusionMatrix) -> np.ndarray:
    """The classes that a tested row has, or was given."""
    return np.flatnonzero(matrix.n_actual + matrix.n_predicted)


def _styles(scores: Scores) -> list[ClassStyle]:
    return class_styles(scores.matrix.classes)


def _share(value: float) -> str:
    return UNDEFINED if np.isnan(value) else decimals(value)


def _text(cell: Any) -> str:
    if isinstance(cell, float):
        return "" if np.isnan(cell) else measure(cell)
    return shortened(str(cell), LONGEST_NAME)
