"""One query, step by step: measure, sort, keep k, vote."""

from collections.abc import Callable, Iterable
from itertools import islice
from typing import Any

from mlcore.knn import textbook
from playground.document.blocks import Document, Heading, Paragraph, Remark
from playground.document.words import brief, count, measure
from playground.knn.lab import Answer, KnnLab
from playground.knn.scene import QueryStep
from playground.knn.words.answer import (
    MOST_LISTED,
    brief_answer,
    coordinates,
    distance_name,
    held_out_points,
    neighbours_table,
    points_grid,
    settings_in_words,
    target_column,
)
from playground.knn.words.question import question

MOST_SORTED = 10
MOST_VALUES = 5
# What marks each step's lines in the textbook.
MARKS = ("= nearest(", "# measure", "# sort", "# keep k")


def ordinal(number: int) -> str:
    ending = {1: "st", 2: "nd", 3: "rd"}.get(number % 10 if number // 10 % 10 != 1 else 0, "th")
    return f"{number}{ending}"


def step_status(step: int) -> str:
    return f"Step {step} of {QueryStep.VOTE:d}" if step else "The query"


def step_summary(lab: KnnLab, answer: Answer, step: int) -> Document:
    scene, name, working = lab.scene, answer.query.name, answer.working
    if step == QueryStep.VOTE:
        return brief_answer(lab, answer)
    if step == QueryStep.QUERY:
        heading, sentences = question(scene), [f"We use {settings_in_words(scene)}."]
    elif step == QueryStep.MEASURE:
        scaled = ", after scaling" * scene.is_scaled
        heading = "Measure to every point"
        sentences = [
            f"Take the {distance_name(scene.settings)} distance from {name} to "
            f"{count(len(lab.model.training), 'point')}{scaled}.",
            *held_out_points(lab),
        ]
    elif step == QueryStep.SORT:
        heading = "Sort, nearest first"
        nearest, at = scene.points.name(answer.rows[0]), measure(working.distances[0])
        sentences = [f"{nearest} is nearest, at {at}."]
    else:
        heading = f"Keep the nearest {working.k}" if working.k > 1 else "Keep the nearest"
        tied = len(answer.rows) - working.k
        sentences = [
            f"The {ordinal(working.k)} is at {measure(working.radius)}. "
            + f"So {'is' if tied == 1 else 'are'} {tied:,} more, which we keep too. " * (tied > 0)
            + "No other point has a say."
        ]
    return [Heading(heading), *map(Paragraph, sentences)]


def step_table(lab: KnnLab, answer: Answer, step: int) -> Document:
    """The distances: as the table has them, sorted, and then with the nearest marked."""
    scene, training = lab.scene, lab.model.training
    if step == QueryStep.QUERY:
        return []
    if step == QueryStep.VOTE:
        return neighbours_table(scene, answer)
    shown = min(max(MOST_SORTED, len(answer.rows) + 2), MOST_LISTED)
    if step == QueryStep.MEASURE:
        rows, distances = training[:shown], lab.model.knn.distances(answer.query.at)[:shown]
    else:
        rows, ranking = lab.nearest(answer, shown)
        distances = ranking.distances
    columns = [target_column(scene, rows), ("Distance", map(measure, distances))]
    if step != QueryStep.MEASURE:
        columns.append(("Place", map(ordinal, range(1, shown + 1))))
    grid = points_grid(scene, rows, columns, marked=len(answer.rows) * (step == QueryStep.KEEP))
    left = len(training) - len(rows)
    further = "" if step == QueryStep.MEASURE else ", none of them nearer"
    return [grid, *[Remark(f"And {count(left, 'more point')}{further}.")] * (left > 0)]


def step_code(
    lab: KnnLab, answer: Answer, step: int
) -> tuple[list[Callable[..., Any]], list[str], dict[str, str]]:
    """The textbook's function for this step, what marks its lit lines, and their variables."""
    scene, working = lab.scene, answer.working
    variables = {"query": f"({coordinates(answer.query.at)})", "k": str(scene.settings.k)}
    if step in (QueryStep.MEASURE, QueryStep.SORT):
        distances = lab.model.knn.distances(answer.query.at)
        variables["distances"] = _some(map(measure, distances))
    if step in (QueryStep.SORT, QueryStep.KEEP):
        variables["ranked"] = _some(lab.nearest(answer, MOST_VALUES + 1)[1].rows)
    if step == QueryStep.KEEP:
        variables["radius"] = measure(working.radius)
    if step == QueryStep.VOTE:
        variables["neighbours"] = _pairs(working.neighbours, map(measure, working.distances))
        if scene.predicts_numbers:
            variables["weights"] = _pairs(working.neighbours, map(brief, working.weights))
        else:
            classes = [scene.classes[label] for label in working.tally]
            variables["votes"] = _pairs(classes, map(brief, working.tally.values()))
    whole, mark = (
        (textbook.regress, "# average") if scene.predicts_numbers else (textbook.classify, "# vote")
    )
    function = whole if step in (QueryStep.QUERY, QueryStep.VOTE) else textbook.nearest
    return [function], [(*MARKS, mark)[step]], variables


def code_remarks(lab: KnnLab) -> list[str]:
    """Where the page and the textbook's code differ."""
    scene = lab.scene
    keeps_k = scene.settings.ties == "first"
    return [
        "The code numbers the points that vote from 0; the table numbers all points from 1.",
        "The code is given the scaled points." * scene.is_scaled,
        "The code keeps every tied point; here exactly k are kept." * keeps_k,
    ]


def _pairs(keys: Iterable[object], values: Iterable[str]) -> str:
    return _some((f"{key}: {value}" for key, value in zip(keys, values, strict=True)), "{}")


def _some(values: Iterable[object], brackets: str = "[]") -> str:
    texts = list(map(str, islice(values, MOST_VALUES + 1)))
    shown = [*texts[:MOST_VALUES], *["…"] * (len(texts) > MOST_VALUES)]
    return f"{brackets[0]}{', '.join(shown)}{brackets[1]}"
