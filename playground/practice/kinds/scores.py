"""The exercise of working out a precision or a recall."""

import numpy as np

from mlcore import InputError
from playground.document.blocks import Grid, Paragraph
from playground.evaluation.words import confusion_grid, scores_working
from playground.practice.draft import Draft
from playground.practice.exercise import Exercise
from playground.practice.marking import Amount, Slip
from playground.practice.tables import origin, table_lab, with_held_out


def precision_or_recall(draft: Draft) -> Exercise:
    lab = table_lab(draft, range(20, 25))
    lab = with_held_out(lab, draft.dice, 0.5, max_depth=2, panel="test")
    scores, asked = lab.test_scores(), draft.plan.pick(["precision", "recall"])
    matrix = scores.matrix
    present = np.flatnonzero(matrix.n_actual + matrix.n_predicted).tolist()
    if not (defined := [n for n in present if matrix.n_actual[n] and matrix.n_predicted[n]]):
        raise InputError("This table's tree finds none of the test rows' classes. Add more rows.")
    n = draft.plan.pick(defined)
    name, by = matrix.classes[n], {"precision": matrix.precision[n], "recall": matrix.recall[n]}
    (other,) = by.keys() - {asked}
    among = "were predicted as" if asked == "precision" else "really are"
    how = f"For {asked}, divide the true positives by the rows that {among} {name}."
    right = float(by[asked])
    slips = [
        Slip("swapped", float(by[other]), f"That is the {other}. {how}"),
        Slip("accuracy", matrix.accuracy, f"That is the accuracy. {how}"),
        Slip("all rows", matrix.hits[n] / matrix.total, f"That is over all rows. {how}", False),
        Slip("one minus", 1 - right, f"That is the share that is wrong. {how}", major=False),
    ]
    rows = zip(map(str, scores.row_numbers), scores.actual, scores.predicted, strict=True)
    about = origin(draft, lab)
    place = present.index(n)
    return Exercise(
        f"What is the {asked} for {name}?",
        [Paragraph(f"{about} A tree predicted {lab.table.target} for these test rows.")],
        [Grid(["Row", "Actual", "Predicted"], [list(map(str, row)) for row in rows])],
        Amount(asked.capitalize(), right, lambda: [right], slips),
        lab,
        lambda: [confusion_grid(matrix), *scores_working(scores, range(place, place + 1))],
        awkward=right in (0, 1),
    )
