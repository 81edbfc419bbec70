"""One query, step by step: measure, sort, keep k, vote."""

from collections.abc import Callable, Iterable
from typing import Any

import numpy as np

from mlcore.knn import textbook
from playground.document.blocks import Document, Heading, Paragraph, Remark
from playground.document.words import count, measure
from playground.knn.lab import Answer, KnnLab
from playground.knn.scene import Step
from playground.knn.words.answer import (
    MOST_LISTED,
    brief_answer,
    coordinates,
    distance_name,
    held_out_points,
    neighbours_table,
    points_grid,
    question,
    settings_in_words,
)

MOST_SORTED = 10
MOST_VALUES = 5
# What marks each step's lines in the textbook.
MARKS = ("= nearest(", "# measure", "# sort", "# keep k", "# vote")


def ordinal(number: int) -> str:
    ending = {1: "st", 2: "nd", 3: "rd"}.get(number % 10 if number // 10 % 10 != 1 else 0, "th")
    return f"{number}{ending}"


def step_status(step: int) -> str:
    return f"Step {step} of {Step.VOTE:d}" if step else "The query"


def step_summary(lab: KnnLab, answer: Answer, step: int) -> Document:
    scene, name, working = lab.scene, answer.query.name, answer.working
    if step == Step.VOTE:
        return brief_answer(lab, answer)
    if step == Step.QUERY:
        heading, sentences = question(scene), [f"We use {settings_in_words(scene)}."]
    elif step == Step.MEASURE:
        scaled = "" if scene.settings.scale == "none" else ", after scaling"
        heading = "Measure to every point"
        sentences = [
            f"Take the {distance_name(scene.settings)} distance from {name} to "
            f"{count(len(lab.model.training), 'point')}{scaled}.",
            *held_out_points(lab),
        ]
    elif step == Step.SORT:
        heading = "Sort, nearest first"
        sentences = [f"Point {answer.rows[0] + 1} is nearest, at {measure(working.distances[0])}."]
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
    if step == Step.QUERY:
        return []
    if step == Step.VOTE:
        return neighbours_table(scene, answer)
    shown = min(max(MOST_SORTED, len(answer.rows) + 2), MOST_LISTED)
    if step == Step.MEASURE:
        rows, distances = training[:shown], _distances(lab, answer)[:shown]
    else:
        rows, ranking = lab.nearest(answer, shown)
        distances = ranking.distances
    cells = [
        [scene.classes[scene.points.labels[row]], measure(distance), ordinal(place)]
        for place, (row, distance) in enumerate(zip(rows, distances, strict=True), 1)
    ]
    header = ["Class", "Distance", *["Place"] * (step != Step.MEASURE)]
    marked = len(answer.rows) if step == Step.KEEP else 0
    grid = points_grid(scene, rows, header, [own[: len(header)] for own in cells], marked)
    left = len(training) - len(rows)
    further = "" if step == Step.MEASURE else ", none of them nearer"
    return [grid, *[Remark(f"And {count(left, 'more point')}{further}.")] * (left > 0)]


def step_code(
    lab: KnnLab, answer: Answer, step: int
) -> tuple[list[Callable[..., Any]], list[str], dict[str, str]]:
    """The textbook's function for this step, what marks its lit lines, and their variables."""
    working, classes = answer.working, lab.scene.classes
    voters = zip(working.neighbours, map(measure, working.distances), strict=True)
    variables = {"query": f"({coordinates(working.query)})", "k": str(lab.scene.settings.k)}
    if step in (Step.MEASURE, Step.SORT):
        variables["distances"] = _some(map(measure, _distances(lab, answer)[: MOST_VALUES + 1]))
    if step in (Step.SORT, Step.KEEP):
        variables["ranked"] = _some(lab.nearest(answer, MOST_VALUES + 1)[1].rows)
    if step == Step.KEEP:
        variables["radius"] = measure(working.radius)
    if step == Step.VOTE:
        votes = (f"{classes[label]}: {round(n, 3):g}" for label, n in working.tally.items())
        variables["neighbours"] = _some((f"{row}: {d}" for row, d in voters), "{}")
        variables["votes"] = _some(votes, "{}")
    function = textbook.classify if step in (Step.QUERY, Step.VOTE) else textbook.nearest
    return [function], [MARKS[step]], variables


def code_remarks(lab: KnnLab) -> list[str]:
    """Where the page and the textbook's code differ."""
    scene = lab.scene
    return [
        "The code counts the points that vote from 0; the table counts all points from 1.",
        "The code is given the scaled points." * (scene.settings.scale != "none"),
        "The code keeps every tied point; here exactly k are kept."
        * (scene.settings.ties == "first"),
    ]


def _distances(lab: KnnLab, answer: Answer) -> np.ndarray:
    _, ranking = lab.nearest(answer, len(lab.model.training))
    return ranking.distances[np.argsort(ranking.rows)]


def _some(values: Iterable[object], brackets: str = "[]") -> str:
    texts = list(map(str, values))
    shown = [*texts[:MOST_VALUES], *["…"] * (len(texts) > MOST_VALUES)]
    return f"{brackets[0]}{', '.join(shown)}{brackets[1]}"
