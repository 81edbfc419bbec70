"""The arithmetic behind a KNN answer, with the numbers put in."""

import math

import numpy as np

from mlcore.knn import SCALES, WEIGHTINGS
from playground.document.blocks import Document, Formula, Heading, Paragraph, Remark
from playground.document.words import as_typed, count, measure
from playground.knn.lab import Answer, KnnLab
from playground.knn.scene import KnnScene
from playground.knn.words.answer import (
    coordinates,
    distance_name,
    neighbours_table,
    rules_used,
    verdict,
    vote_bar,
)

MOST_WORKED = 15
MOST_TERMS = 12


def working_document(lab: KnnLab, answer: Answer) -> Document:
    scene, working = lab.scene, answer.working
    shown = min(max(len(answer.rows) + 2, 10), MOST_WORKED, len(lab.model.training))
    rows, ranking = lab.nearest(answer, shown)
    document: Document = [
        Heading(f"{answer.query.name} at ({coordinates(working.query)})"),
        *_scaling(lab, answer),
        Heading(f"{distance_name(scene.settings)} distances, nearest first", 3),
    ]
    for place, row in enumerate(rows):
        (name, pieces), *more = ranking.working(
            place, lambda x: _tex(as_typed(x)), lambda x: _tex(measure(x))
        )
        name = f"Point {row + 1} ({scene.classes[scene.points.labels[row]]}): {name}"
        document += [Formula(name, pieces), *(Formula(*line) for line in more)]
    if left := len(lab.model.training) - shown:
        document.append(Remark(f"Not shown: {count(left, 'more point')}, none of them nearer."))
    return [
        *document,
        Heading("The vote", 3),
        *neighbours_table(scene, answer),
        *(_tally(scene, answer, label) for label in working.tally),
        vote_bar(scene, answer),
        *map(Paragraph, rules_used(lab, answer)),
        Paragraph(f"So {answer.query.name} is {verdict(scene, answer)}."),
    ]


def _scaling(lab: KnnLab, answer: Answer) -> Document:
    if not lab.scene.is_scaled:
        return []
    scaling, working = lab.model.knn.scaling_, answer.working
    how = SCALES[lab.scene.settings.scale].rule
    columns = (working.query, scaling.offset, scaling.spread, working.scaled_query)
    formulas = [
        Formula(
            name, [rf"= \frac{{{_minus(as_typed(x), _beside(o, s))}}}{{{_tex(_beside(s, s))}}}", z]
        )
        for name, x, o, s, scaled in zip(lab.scene.used_names, *columns, strict=True)
        for z in [f"= {_tex(measure(scaled))}"]
    ]
    return [
        Heading("Scaling", 3),
        Paragraph(f"{how}, from the training points. A constant feature is left unscaled."),
        *formulas[:MOST_TERMS],
        Remark("Scaled numbers are shown rounded; the distances use all their digits."),
    ]


def _tally(scene: KnnScene, answer: Answer, label: int) -> Formula:
    working, name = answer.working, scene.classes[label]
    total = working.tally[label]
    if scene.settings.weights == "uniform" or working.exact_match:
        return Formula(f"Votes for {name}", [f"= {round(total)}"])
    distances = working.distances[np.asarray(working.labels) == label]
    term, h = WEIGHTINGS[scene.settings.weights].term, _tex(as_typed(scene.settings.bandwidth))
    terms = [term(_tex(measure(d)), h) for d in distances[:MOST_TERMS]]
    terms += [r"\ldots"] * (len(distances) > MOST_TERMS)
    pieces = [f"= {terms[0]}", *(f"+ {term}" for term in terms[1:])]
    return Formula(f"Weight for {name}", [*pieces, f"= {_tex(measure(total))}"])


def _beside(value: float, spread: float) -> str:
    """With five of the spread's digits, so that the quotient can be checked to three decimals."""
    return as_typed(round(float(value), 4 - math.floor(math.log10(spread))))


def _minus(first: str, second: str) -> str:
    return f"{_tex(first)} - " + (f"({_tex(second)})" if second[0] == "-" else _tex(second))


def _tex(number: str) -> str:
    digits, _, exponent = number.partition("e")
    # As text, a sign stays close to its number, and is not spaced like a subtraction.
    digits = digits.replace("-", r"\text{−}")
    return rf"{digits} \times 10^{{{int(exponent)}}}" if exponent else digits
