"""How well KNN does, in words."""

from mlcore.knn import AccuracyByK
from playground.document.blocks import Document, Grid, Heading, Paragraph, Remark
from playground.document.words import count, listed, percent
from playground.evaluation.words import confusion_grid
from playground.knn.lab import KnnLab


def curve_summary(curve: AccuracyByK, k: int) -> Document:
    best, here = curve.leave_one_out[curve.best_k - 1], min(k, len(curve.k)) - 1
    tied = int((curve.leave_one_out == best).sum()) - 1
    ties = f" The best score is shared with {count(tied, 'larger k', 'larger k')}." if tied else ""
    return [
        Heading(f"k = {curve.best_k} is best: {percent(best)} by leave-one-out"),
        Paragraph(
            f"At k = {curve.k[here]}, leave-one-out accuracy is "
            f"{percent(curve.leave_one_out[here])} and training accuracy is "
            f"{percent(curve.training[here])}.{ties}"
        ),
    ]


def curve_table(curve: AccuracyByK) -> Document:
    scores = zip(curve.k, curve.training, curve.leave_one_out, strict=True)
    rows = [[str(k), percent(training), percent(left_out)] for k, training, left_out in scores]
    return [Grid(["k", "Training", "Leave-one-out"], rows, marked=[curve.best_k - 1])]


def missed_points(lab: KnnLab) -> str:
    missed, total = lab.model.missed_when_left_out, len(lab.model.training)
    which = f": {listed((missed + 1).tolist(), most=20)}" if len(missed) else ""
    return f"Leave-one-out gets {len(missed):,} of {count(total, 'point')} wrong{which}."


def test_report(lab: KnnLab) -> Document:
    if len(lab.model.test) == 0:
        return [Paragraph("No point is held out. Raise the share to test on unseen points.")]
    matrix = lab.confusion()
    return [
        Heading(f"Test accuracy {percent(matrix.accuracy)}: {matrix.right:,} of {matrix.total:,}"),
        confusion_grid(matrix),
        Remark(f"Test points are drawn hollow. The other {len(lab.model.training):,} vote."),
    ]
