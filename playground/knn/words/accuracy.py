"""How well KNN does, in words."""

from playground.document.blocks import Document, Grid, Heading, Paragraph, Remark
from playground.document.words import count, listed, measure, percent
from playground.evaluation.held_out import HeldOut
from playground.evaluation.words import held_out_remarks
from playground.knn.evaluation import LEFT_OUT, Curves
from playground.knn.lab import KnnLab


def _figure(curves: Curves, score: float) -> str:
    return measure(score) if curves.is_error else percent(score)


def curves_summary(curves: Curves, k: int) -> Document:
    (best, *tied), here = curves.best_ks, min(k, len(curves.k))
    best_score = _figure(curves, curves.lines[LEFT_OUT][best - 1])
    at = {name: _figure(curves, scores[here - 1]) for name, scores in curves.lines.items()}
    figures = [f"{at[LEFT_OUT]} by leave-one-out", f"{at['Training']} in training"]
    figures += [f"{at['Test']} on the test rows"] if "Test" in at else []
    ties = f" The best score is shared with {count(len(tied), 'larger k', 'larger k')}."
    name = f"{curves.score} " * curves.is_error
    return [
        Heading(f"k = {best} is best: {name}{best_score} by leave-one-out"),
        Paragraph(f"At k = {here}, {curves.score} is {listed(figures)}.{ties * bool(tied)}"),
    ]


def curves_table(curves: Curves) -> Document:
    rows = [
        [str(k), *(_figure(curves, score) for score in scores)]
        for k, *scores in zip(curves.k, *curves.lines.values(), strict=True)
    ]
    return [Grid(["k", *curves.lines], rows, marked=[curves.best_ks[0] - 1])]


def missed_points(lab: KnnLab) -> str:
    missed, total = lab.model.missed_when_left_out, len(lab.training)
    names = [*map(lab.scene.points.short_name, missed[:20]), *missed[20:]]
    which = f": {listed(names, most=20)}" if len(missed) else ""
    return f"Leave-one-out gets {len(missed):,} of {count(total, 'point')} wrong{which}."


def about_the_test(lab: KnnLab, held: HeldOut) -> Document:
    voters = count(len(lab.training), "point")
    who = (
        f"All {voters} of the table vote."
        if held.from_file
        else f"They are drawn hollow, and the other {voters} vote."
    )
    return [Remark(" ".join([*held_out_remarks(lab.examples, held), who]))]
