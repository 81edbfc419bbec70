"""A sheet to print, and its answer key as a file of its own."""

from html import escape
from importlib.resources import files

from mlcore import progress
from playground.document.blocks import Document, Grid, Heading, Paragraph, Remark
from playground.document.paper import fitted
from playground.document.render import to_html, to_page
from playground.practice.colouring import Colouring
from playground.practice.exercise import Exercise
from playground.practice.growing import Growing
from playground.practice.marking import MultipleChoice
from playground.practice.sheets.pictures import picture
from playground.practice.sheets.sheet import Question, Sheet

BLANK = "_" * 24


def question_sheet(sheet: Sheet, title: str) -> str:
    """No seed, kind or sheet number is anywhere in it. Each version starts a new page."""
    parts: list[str] = []
    for letter, questions in sheet.by_letter().items():
        if parts:
            parts.append(f'<h1 class="version">{escape(title)}</h1>')
        version = f"Version {letter}        " if letter else ""
        parts.append(_html([Paragraph(f"{version}Name: {BLANK}{BLANK}")]))
        parts += [_question(n, exercise) for n, (_, exercise) in enumerate(questions, 1)]
    return _page(title, [], parts)


def answer_key(sheet: Sheet, title: str, page: str) -> str:
    """`page` is the address of Practice, where each exercise can be opened again."""
    numbered = [
        (f"{letter}{number}", question)
        for letter, questions in sheet.by_letter().items()
        for number, question in enumerate(questions, 1)
    ]
    rows = [[number, asked.title, exercise.key.text] for number, (asked, exercise) in numbered]
    own = "The links need the same data in the lab." * numbered[0][1].assignment.from_own
    front: Document = [
        Paragraph(f"Sheet number {sheet.number}. {own}".strip()),
        *map(Remark, sheet.notes),
        Grid(["Question", "Exercise", "Answer"], rows),
    ]
    solutions = [_solution(number, question, page) for number, question in progress.track(numbered)]
    return _page(f"{title}: answer key", front, solutions)


def _question(number: int, exercise: Exercise) -> str:
    room = "room large" if isinstance(exercise.key, Growing) else "room"
    return (
        f"<section>{_asked(str(number), exercise)}"
        f'<div class="{room}"></div>{_html([Paragraph(_blank(exercise))])}</section>'
    )


def _solution(number: str, question: Question, page: str) -> str:
    assignment, exercise = question
    link = escape(assignment.link(page))
    working = _html([Heading(f"Answer: {exercise.key.text}", 3), *exercise.solution()])
    return (
        f"<section>{_asked(number, exercise, answered=True)}</section>"
        f'{working}<p class="link"><a href="{link}">{link}</a></p>'
    )


def _asked(number: str, exercise: Exercise, answered: bool = False) -> str:
    svg = picture(exercise, answered)
    figure = f'<figure class="{exercise.scene.page}">{svg}</figure>' if svg else ""
    head = _html([Heading(f"{number}. {exercise.question}"), *exercise.given])
    return f'{head}<div class="shown">{figure}{_html(exercise.data)}</div>'


def _blank(exercise: Exercise) -> str:
    match key := exercise.key:
        case Growing():
            return "Draw the tree above, with the gains at each node."
        case Colouring():
            return "Colour each cell, or write its class in it."
        case MultipleChoice():
            return f"{key.label}:  " + "    ".join(f"☐\xa0{option}" for option in key.options)
    return f"{key.label}:  {BLANK}"


def _html(document: Document) -> str:
    return to_html(fitted(document))


def _page(title: str, front: Document, parts: list[str]) -> str:
    style = files(__package__).joinpath("paper.css").read_text("utf-8")
    return to_page(title, front, after="\n".join([f"<style>{style}</style>", *parts]))
