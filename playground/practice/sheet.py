"""A sheet of exercises to print, and its answer key as a file of its own."""

from collections.abc import Sequence
from dataclasses import replace

from playground.document.blocks import Document, Grid, Heading, Paragraph, Remark
from playground.document.render import to_html, to_page
from playground.practice.assignment import Assignment
from playground.practice.exercise import Exercise, Own
from playground.practice.marking import Choice

Sheet = Sequence[tuple[Assignment, Exercise]]

BLANK = "_" * 24


def series(first: Assignment, kinds: Sequence[str], length: int, own: Own | None = None) -> Sheet:
    """The kinds in turn, with the seed one higher on each round."""
    assignments = [
        replace(first.later(place // len(kinds)), kind=kinds[place % len(kinds)])
        for place in range(length)
    ]
    return [(assignment, assignment.exercise(own)) for assignment in assignments]


def question_sheet(sheet: Sheet) -> str:
    questions = [
        [*_head(number, *entry), *exercise.given, *exercise.data, Paragraph(_blank(exercise))]
        for number, entry in enumerate(sheet, 1)
        for _, exercise in [entry]
    ]
    return _page("Exercises", [[Paragraph(f"Name: {BLANK}")], *questions])


def answer_key(sheet: Sheet) -> str:
    rows = [
        [str(n), asked.title, exercise.key.text] for n, (asked, exercise) in enumerate(sheet, 1)
    ]
    solutions = [
        [
            *_head(number, asked, exercise),
            Paragraph(f"Answer: {exercise.key.text}."),
            *exercise.solution(),
        ]
        for number, (asked, exercise) in enumerate(sheet, 1)
    ]
    return _page("Answer key", [[Grid(["", "Exercise", "Answer"], rows)], *solutions])


def _head(number: int, assignment: Assignment, exercise: Exercise) -> Document:
    return [Heading(f"{number}. {exercise.question}"), Remark(assignment.title)]


def _blank(exercise: Exercise) -> str:
    key = exercise.key
    boxes = "    ".join(f"☐ {option}" for option in key.options) if isinstance(key, Choice) else ""
    return f"{key.label}:  {boxes or BLANK}"


def _page(title: str, sections: Sequence[Document]) -> str:
    """Each section goes in as a figure, which a printer keeps on one page."""
    style = "text-align: left; padding-bottom: 1em"
    return to_page(title, [], [f'<div style="{style}">{to_html(s)}</div>' for s in sections])
