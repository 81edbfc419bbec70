"""The arithmetic behind a KNN answer, with the numbers put in."""

import math

import numpy as np

from playground.document.blocks import Document, Formula, Heading, Paragraph, Remark
from playground.document.words import as_typed, brief, count, measure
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
        Heading(f"{distance_name(scene.p)} distances, nearest first", 3),
    ]
    for row, point, distance in zip(rows, ranking.scaled_points, ranking.distances, strict=True):
        name = f"Point {row + 1} ({scene.classes[scene.points.labels[row]]}): d"
        pieces = _distance(working.scaled_query, point, scene.p, exact=scene.scale == "none")
        document.append(Formula(name, [*pieces, f"= {_tex(measure(distance))}"]))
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
    if lab.scene.scale == "none":
        return []
    scaling, working = lab.model.knn.scaling_, answer.working
    how = {
        "minmax": "Each number becomes (value − minimum) / (maximum − minimum)",
        "standard": "Each number becomes (value − mean) / (population standard deviation)",
    }[lab.scene.scale]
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


def _distance(query: np.ndarray, point: np.ndarray, p: float, exact: bool) -> list[str]:
    """The formula with its numbers put in, in pieces between which a line may break."""
    show = as_typed if exact else brief
    pairs = zip(query[:MOST_TERMS], point, strict=False)
    gaps = [_minus(show(a), show(b)) for a, b in pairs]
    power = as_typed(p)
    if p == 2:
        terms = [f"({gap})^2" for gap in gaps]
    else:
        terms = [
            rf"\text{{|}}{gap}\text{{|}}" + ("" if p in (1, math.inf) else f"^{{{power}}}")
            for gap in gaps
        ]
    terms += [r"\ldots"] * (len(query) > MOST_TERMS)
    if p == 2 and len(terms) <= 2:
        return [rf"= \sqrt{{{' + '.join(terms)}}}"]
    opening, joint, closing = {1: ("", "+", ""), math.inf: (r"\max(", ",", ")")}.get(
        p, ("[", "+", f"]^{{1/{power}}}")
    )
    pieces = [f"{term} {joint}" for term in terms[:-1]] + [terms[-1] + closing]
    return [f"= {opening}{pieces[0]}", *pieces[1:]]


def _tally(scene: KnnScene, answer: Answer, label: int) -> Formula:
    working, name = answer.working, scene.classes[label]
    total = working.tally[label]
    if scene.weights == "uniform" or working.exact_match:
        return Formula(f"Votes for {name}", [f"= {round(total)}"])
    distances = working.distances[np.asarray(working.labels) == label]
    power = "^2" if scene.weights == "distance_squared" else ""
    terms = [rf"\frac{{1}}{{{{{_tex(measure(d))}}}{power}}}" for d in distances[:MOST_TERMS]]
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
