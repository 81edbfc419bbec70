"""The exercise of measuring between two rows of numbers and categories."""

import numpy as np

from mlcore import InputError
from playground.document.blocks import Document, Grid, Paragraph
from playground.document.words import as_typed, brief, decimals, tex
from playground.id3.words.working import line
from playground.knn.lab import KnnLab
from playground.knn.scene import KnnScene, Query
from playground.knn.tables import with_natural_view
from playground.knn.words.answer import distance_name, value_text
from playground.knn.words.question import points_table
from playground.practice import stories
from playground.practice.draft import Draft
from playground.practice.exercise import Exercise
from playground.practice.marking import Amount, Slip
from playground.practice.rounding import Step, on_paper
from playground.practice.tables import MOST_OWN_ATTRIBUTES, made_up_cells, record_of

SIZE = 5
SETTINGS: tuple[dict[str, object], ...] = (
    {"metric": "gower"},
    {"metric": "minkowski", "p": 2, "scale": "minmax"},
    {"metric": "minkowski", "p": 1, "scale": "minmax"},
)
HOW = {
    "Gower": "take the mean of the columns' differences",
    "Euclidean": "square the differences, add them, and take the root",
    "Manhattan": "add the differences",
}


def mixed(draft: Draft) -> Exercise:
    settings = draft.plan.pick(SETTINGS)
    scene = _own(draft.own.knn, draft) if draft.own else _made_up(draft)
    points, (first, second) = scene.points, draft.dice.places(len(scene.points), 2)
    at = tuple(points.decode(points.values[first]))
    scene = scene.but(queries=[Query(id=1, at=at)], panel="working", k=1, **settings)
    lab, name = KnnLab(with_natural_view(scene)), distance_name(scene.settings)
    ranking = lab.model.knn.ranking(at, len(points))
    place = ranking.rows.tolist().index(second)
    right, gaps = float(ranking.distances[place]), np.abs(ranking.differences[place])
    numeric = np.isin(np.arange(len(at)), scene.numeric)
    raw = np.where(numeric, np.abs(points.values[first] - points.values[second]), gaps)

    def total(gaps: np.ndarray, by: str = name, square: Step = np.asarray) -> float:
        if by == "Euclidean":
            return float(np.sqrt(square(gaps**2).sum()))
        return float(gaps.mean() if by == "Gower" else gaps.sum())

    how = f"For {name} distance, {HOW[name]}."
    unscaled = "That is with unscaled numbers. Divide each difference by its column's range."
    ignored = "That leaves the categories out. Two that differ count 1."
    backwards = "That counts the categories that are the same. Those count 0, and the others 1."
    slips = [
        Slip("no scaling", total(raw), unscaled, major=bool(numeric.any())),
        Slip("no categories", total(gaps * numeric), ignored),
        Slip("matches", total(np.where(numeric, gaps, 1 - gaps)), backwards, major=False),
        *(Slip(o, total(gaps, o), f"That is {o} distance. {how}", False) for o in HOW if o != name),
    ]
    if name == "Euclidean":
        slips.append(Slip("no root", right**2, f"That is the distance squared. {how}"))

    def working() -> Document:
        spans = np.ptp(points.values, axis=0)
        columns = zip(points.features, at, ranking.cells[place], numeric, spans, gaps, strict=True)
        rows = [
            [title, value_text(a), value_text(b), as_typed(span) if is_number else "–", brief(gap)]
            for title, a, b, is_number, span, gap in columns
        ]
        terms = " + ".join(tex(brief(gap)) + "^2" * (name == "Euclidean") for gap in gaps)
        shape = {"Gower": rf"\frac{{{terms}}}{{{len(gaps)}}}", "Euclidean": rf"\sqrt{{{terms}}}"}
        return [
            Grid(["Column", points.name(first), points.name(second), "Range", "Difference"], rows),
            line("d", [shape.get(name, terms)], decimals(right)),
        ]

    rule = (
        "A category differs by 0 or 1, and a number by its difference over its column's range in "
        "this table. The last column is not measured."
    )
    return Exercise(
        f"What is the {name} distance between points {first + 1} and {second + 1}?",
        [Paragraph(f"{scene.about} {rule}")],
        [points_table(scene)],
        Amount(
            "The distance",
            right,
            on_paper(lambda gap, square: total(gap(gaps), square=square), 2),
            slips,
        ),
        lab,
        working,
        awkward=bool(np.isin(gaps[numeric], (0, 1)).all() and numeric.any()),
    )


def _made_up(draft: Draft) -> KnnScene:
    story = draft.plan.pick(stories.TABLES)
    data = record_of(made_up_cells(story, draft.dice, SIZE, measured=True), story.measure[:1])
    return KnnScene(title="An exercise", about=story.about, data=data)


def _own(own: KnnScene, draft: Draft) -> KnnScene:
    """A few of the user's complete rows, with a category among the columns, and a number if any."""
    points, dice = own.points, draft.dice
    categorical = [n for n in range(len(points.features)) if n not in own.numeric]
    if not categorical or len(points.features) < 2:
        raise InputError("This exercise needs two columns on the KNN page, one of categories.")
    start = [dice.pick(kind) for kind in (categorical, own.numeric) if kind]
    columns = dice.places(len(points.features), MOST_OWN_ATTRIBUTES, start)
    complete = np.flatnonzero(~np.isnan(points.values[:, columns]).any(axis=1))
    if len(complete) < 3:
        raise InputError("An exercise needs three points with no missing value. Add some.")
    rows = complete[dice.places(len(complete), SIZE)]
    texts = [list(map(value_text, points.decode(points.values[row]))) for row in rows]
    cells = {points.features[n]: [row[n] for row in texts] for n in columns}
    target, numeric = own.data.schema.target.name, [points.features[n] for n in own.numeric]
    cells[target] = [
        as_typed(outcome) if own.predicts_numbers else own.classes[int(outcome)]
        for outcome in own.outcomes[rows]
    ]
    data = record_of(cells, numeric + [target] * own.predicts_numbers)
    about = f"These are {len(rows)} points of “{own.title}”."
    return KnnScene(title="An exercise", about=about, data=data)
