"""The arithmetic behind a KNN answer, with the numbers put in."""

import math
from collections.abc import Iterable
from typing import Any

import numpy as np

from mlcore.knn import METRICS, SCALES, WEIGHTINGS, Ranking
from mlcore.knn.distances.base import MOST_TERMS, series
from playground.charts.style import ClassStyle
from playground.document.blocks import Document, Formula, Grid, Heading, Paragraph, Remark
from playground.document.words import as_typed, brief, count, measure
from playground.knn.lab import Answer, KnnLab
from playground.knn.scene import KnnScene
from playground.knn.words.answer import (
    MOST_LISTED,
    coordinates,
    distance_name,
    is_counted,
    neighbours_table,
    points_grid,
    rules_used,
    target_column,
    value_text,
    verdict,
    vote_bar,
)

MOST_WORKED = 16
MOST_COLUMNS = 60
STAR = ClassStyle("currentColor", "star", "★")


def working_document(
    lab: KnnLab, answer: Answer, most_worked: int = MOST_WORKED, most_listed: int = MOST_LISTED
) -> Document:
    """Every distance of a small table is worked. Of a large one, those of the nearest points."""
    scene, total = lab.scene, len(lab.training)
    shown = total if total <= most_worked else min(max(len(answer.rows) + 2, 10), most_worked)
    rows, ranking = lab.nearest(answer, shown)
    left = total - shown
    return [
        Heading(f"{answer.query.name} at ({coordinates(answer.query.at)})"),
        *_scaling(lab, answer),
        *column_parts(scene, answer, rows, ranking),
        Heading(f"{distance_name(scene.settings)} distances, nearest first", 3),
        *_distances(scene, rows, ranking),
        *[Remark(f"Not shown: {count(left, 'more point')}, none of them nearer.")] * (left > 0),
        *_weights(scene, answer, most_worked),
        Heading("The mean" if scene.predicts_numbers else "The vote", 3),
        *neighbours_table(scene, answer, most_listed),
        *(_mean(scene, answer) if scene.predicts_numbers else _tally(scene, answer)),
        *vote_bar(scene, answer),
        *map(Paragraph, rules_used(lab, answer)),
        Paragraph(f"So {answer.query.name} is {verdict(scene, answer)}."),
    ]


def _scaling(lab: KnnLab, answer: Answer) -> Document:
    scene = lab.scene
    if not scene.is_scaled:
        return []
    scaling, working = lab.model.knn.scaling_, answer.working
    formulas = []
    for n in scene.numeric[:MOST_COLUMNS]:
        offset, spread = (_beside(part[n], scaling.spread[n]) for part in vars(scaling).values())
        fraction = rf"\frac{{{_given(working.query[n])} - {_bracketed(offset)}}}{{{spread}}}"
        scaled = _measured(working.scaled_query[n])
        formulas.append(Formula(scene.points.features[n], [f"= {fraction}", f"= {scaled}"]))
    rule = SCALES[scene.settings.scale].rule
    unscaled = "Categories and constant features" if scene.points.codes else "Constant features"
    return [
        Heading("Scaling", 3),
        Paragraph(f"{rule}, from the training points. {unscaled} are left unscaled."),
        *formulas,
        Remark("Scaled numbers are shown rounded; the distances use all their digits."),
    ]


def column_parts(scene: KnnScene, answer: Answer, rows: np.ndarray, ranking: Ranking) -> Document:
    """A table of each column's part, where the formulas would not show which column is which."""
    metric, titles = METRICS[scene.settings.metric], scene.points.titles
    if "p" in metric.settings and not scene.points.codes and len(titles) <= MOST_TERMS:
        return []
    columns = [
        (
            title,
            [
                f"{value_text(cell)}→{brief(part)}"
                for cell, part in zip(ranking.cells[:, n], ranking.parts[:, n], strict=True)
            ],
        )
        for n, title in enumerate(titles[:MOST_COLUMNS])
    ]
    # The distance comes first, since a wide table's last column is out of sight or cut short.
    grid = points_grid(scene, rows, [("Distance", map(measure, ranking.distances)), *columns])
    asked = [answer.query.name, "", *map(value_text, answer.query.at[:MOST_COLUMNS])]
    above: dict[str, Any] = {
        "rows": [asked, *grid.rows],
        "dots": [STAR, *grid.dots],
        "keys": ["query", *grid.keys],
    }
    kind = metric.part_title.lower()
    cut = f" These are the first {MOST_COLUMNS} columns." * (len(titles) > MOST_COLUMNS)
    return [
        Heading("Each column's part", 3),
        Paragraph(metric.about),
        Grid(grid.header, marked=[0], **above),
        Remark(f"Each cell has the point's value, then its part ({kind}).{cut}"),
    ]


def _distances(scene: KnnScene, rows: np.ndarray, ranking: Ranking) -> Document:
    document: Document = []
    for place, (row, target) in enumerate(zip(rows, target_column(scene, rows)[1], strict=True)):
        (name, pieces), *more = ranking.working(place, _given, _measured)
        document.append(Formula(f"{scene.points.name(row)} ({target}): {name}", pieces))
        document += [Formula(*line) for line in more]
    return document


def _weights(scene: KnnScene, answer: Answer, most: int) -> Document:
    working, settings = answer.working, scene.settings
    if is_counted(scene, answer) or working.rescaled:
        return []
    weighting, bandwidth = WEIGHTINGS[settings.weights], _given(settings.bandwidth)
    formulas = [
        Formula(
            f"{scene.points.name(row)}: w",
            [f"= {weighting.term(_measured(distance), bandwidth)}", f"= {_measured(weight)}"],
        )
        for row, distance, weight in zip(
            answer.rows[:most], working.distances, working.weights, strict=False
        )
    ]
    return [Heading(f"{weighting.title} weights", 3), *formulas]


def _tally(scene: KnnScene, answer: Answer) -> Document:
    working = answer.working
    if is_counted(scene, answer):
        return []
    return [
        Formula(
            f"Weight for {scene.classes[label]}",
            _sum(map(_measured, working.weights[working.labels == label]), _measured(total)),
        )
        for label, total in working.tally.items()
    ]


def _mean(scene: KnnScene, answer: Answer) -> Document:
    working, result = answer.working, f"= {_measured(answer.working.value)}"
    weights, values = working.weights, working.values
    if is_counted(scene, answer):
        values = values[weights > 0]
        terms = series((_bracketed(_given(v)) for v in values), "+", ("(", f") / {len(values)}"))
        return [Formula("Mean", [*terms, result])]
    products = (
        rf"{_measured(w)} \times {_bracketed(_given(v))}"
        for w, v in zip(weights, values, strict=True)
    )
    above, below = _precise(weights @ values), _precise(weights.sum())
    return [
        Formula("Sum of weight × value", _sum(products, above)),
        Formula("Sum of the weights", _sum(map(_measured, weights), below)),
        Formula("Weighted mean", [rf"= \frac{{{above}}}{{{below}}}", result]),
    ]


def _sum(terms: Iterable[str], total: str) -> list[str]:
    pieces = series(terms)
    return pieces if pieces == [f"= {total}"] else [*pieces, f"= {total}"]


def _beside(value: float, spread: float) -> str:
    """With five of the spread's digits, so that the quotient can be checked to three decimals."""
    return _given(round(float(value), 4 - math.floor(math.log10(spread))))


def _bracketed(tex: str) -> str:
    return f"({tex})" if tex.startswith(r"\text{−}") else tex


def _given(number: float) -> str:
    return _tex(as_typed(number))


def _measured(number: float) -> str:
    return _tex(measure(number))


def _precise(number: float) -> str:
    """Enough digits to divide by."""
    return _tex(f"{number:.6g}")


def _tex(number: str) -> str:
    digits, _, exponent = number.partition("e")
    # As text, a sign stays close to its number, and is not spaced like a subtraction.
    digits = digits.replace("-", r"\text{−}")
    return rf"{digits} \times 10^{{{int(exponent)}}}" if exponent else digits
