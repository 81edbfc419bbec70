"""A sheet as Moodle XML, with each known slip as feedback.

A number is a numerical question, and a choice a multiple-choice one. A tree or a grid is a cloze
question, with a menu for each node or cell.
"""

import re
from base64 import b64encode
from collections.abc import Iterator
from html import escape
from itertools import groupby
from typing import NamedTuple
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from mlcore import progress
from playground.document.blocks import Document, Heading, Paragraph
from playground.document.render import to_html
from playground.document.words import count
from playground.practice.colouring import STEPS, Colouring, cell_at
from playground.practice.exercise import Exercise
from playground.practice.growing import Growing
from playground.practice.marking import NEAR, TRY_AGAIN, Amount, Count, MultipleChoice, wrong
from playground.practice.sheets.pictures import picture
from playground.practice.sheets.sheet import Sheet

NOT_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")
NO_SLIP = "Not right."


class MoodleAnswer(NamedTuple):
    text: str
    right: bool
    feedback: str
    tolerance: float | None = None


def moodle_xml(sheet: Sheet, title: str) -> str:
    """A question's versions share a category, from which a quiz can draw one at random."""
    quiz, versions = Element("quiz"), sheet.by_letter()
    folder = "$course$/" + title.replace("/", "∕")  # a slash would start another category
    for place in progress.track(range(len(sheet.versions[0]))):
        if len(versions) > 1 or not place:
            path = f"{folder}/Question {place + 1}" if len(versions) > 1 else folder
            _text(SubElement(quiz, "question", type="category"), "category", path)
        for letter, questions in versions.items():
            quiz.append(_question(f"{title} {letter}{place + 1}", questions[place].exercise))
    indent(quiz)
    xml = NOT_IN_XML.sub("\ufffd", tostring(quiz, encoding="unicode"))
    return f'<?xml version="1.0" encoding="UTF-8"?>\n{xml}\n'


def _question(name: str, exercise: Exercise) -> Element:
    kind, task, answers = "cloze", "", []
    match key := exercise.key:
        case Growing():
            task = _tree_menus(key)
        case Colouring():
            task = _grid_menus(key)
        case MultipleChoice():
            kind, answers = "multichoice", [a._replace(text=escape(a.text)) for a in _options(key)]
        case Count():
            kind, answers = "numerical", [*_counts(key), MoodleAnswer("*", False, NO_SLIP, 0)]
        case Amount():
            kind, task = "numerical", "<p>Give a number with three decimals.</p>"
            answers = [*_bands(key), MoodleAnswer("*", False, NO_SLIP, 0)]
    question = Element("question", type=kind)
    _text(question, "name", name)
    head = [Heading(exercise.question, 4), *exercise.given]
    _pictured(question, "questiontext", head, picture(exercise), _html(exercise.data) + task)
    solved = picture(exercise, answered=True) if kind == "cloze" else None
    _pictured(question, "generalfeedback", [], solved, _html(exercise.solution()))
    if kind == "multichoice":
        for setting, value in ("single", "true"), ("shuffleanswers", "false"):
            SubElement(question, setting).text = value
    for text, right, feedback, tolerance in answers:
        answer = _text(question, "answer", text, fraction=str(100 * right), format="html")
        _text(answer, "feedback", _html([Paragraph(feedback)]), format="html")
        if tolerance is not None:
            SubElement(answer, "tolerance").text = f"{tolerance:.6f}"
    return question


def _text(parent: Element, tag: str, text: str, **attributes: str) -> Element:
    element = SubElement(parent, tag, attributes)
    SubElement(element, "text").text = text
    return element


def _pictured(question: Element, tag: str, head: Document, svg: str | None, rest: str) -> None:
    style = "max-width: 100%; max-height: 30em"
    image = f'<p><img src="@@PLUGINFILE@@/picture.svg" alt="Picture" style="{style}"></p>'
    element = _text(question, tag, _html(head) + image * bool(svg) + rest, format="html")
    if svg:
        file = SubElement(element, "file", name="picture.svg", path="/", encoding="base64")
        file.text = b64encode(svg.encode()).decode()


def _html(document: Document) -> str:
    """In a cloze question, a brace in users' text could open a menu."""
    return to_html(document).replace("{", "&#123;") if document else ""


def _options(key: MultipleChoice) -> Iterator[MoodleAnswer]:
    for option in key.options:
        yield MoodleAnswer(option, option in key.right, _feedback(key, option))


def _counts(key: Count) -> Iterator[MoodleAnswer]:
    for number in dict.fromkeys([*key.right, *(slip.answer for slip in key.slips)]):
        yield MoodleAnswer(str(number), number in key.right, _feedback(key, str(number)), 0)


def _feedback(key: MultipleChoice | Count, answer: str) -> str:
    return key.mark(answer).text.replace(TRY_AGAIN, "").strip()


def _bands(key: Amount) -> Iterator[MoodleAnswer]:
    """Moodle takes the first answer that is within its tolerance, so no two bands overlap.

    The right one is as wide as rounding on paper needs, but stops halfway to the nearest slip.
    """
    slips = sorted(key.telling_slips, key=lambda slip: slip.answer)
    alike = [list(same) for _, same in groupby(slips, lambda slip: round(slip.answer, 3))]
    centres = [key.right, *(same[0].answer for same in alike)]

    def within(centre: float, wanted: float) -> float:
        return min([wanted, *(abs(centre - other) / 2 for other in centres if other != centre)])

    rounding = 0.001 + max(abs(result - key.right) for result in key.results)
    yield MoodleAnswer(f"{key.right:.6f}", True, f"Right: {key.text}.", within(key.right, rounding))
    for centre, same in zip(centres[1:], alike, strict=True):
        yield MoodleAnswer(f"{centre:.6f}", False, wrong(same).text, within(centre, NEAR))


def _menu(key: MultipleChoice) -> str:
    options = (
        f"%{100 * right}%{_in_menu(text)}#{_in_menu(feedback)}"
        for text, right, feedback, _ in _options(key)
    )
    return f"{{1:MULTICHOICE:{'~'.join(options)}}}"


def _in_menu(text: str) -> str:
    """Moodle decodes a menu's entities once, and then takes the result as HTML."""
    twice = escape(escape(text, quote=False), quote=False)
    return re.sub(r"[{}~#\\]", lambda sign: f"&#{ord(sign[0])};", twice)


def _tree_menus(key: Growing) -> str:
    """A node is named by a row that reaches it, since its path would give the tests above away."""
    numbers, lines = key.lab.table.row_numbers, []
    for node in sorted(key.lab.tree.nodes(empty=False), key=lambda node: node.depth):
        reached = f"Where row {numbers[node.rows[0]]} is after {count(node.depth, 'test')}"
        lines.append(f"<p>{reached if node.depth else 'At the root'}: {_menu(key.at(node))}</p>")
    return "<p>Where attributes tie, go on with the leftmost.</p>" + "".join(lines)


def _grid_menus(key: Colouring) -> str:
    rows = (
        f"<tr><th>{y}</th>{''.join(f'<td>{_menu(key.at(cell_at(x, y)))}</td>' for x in STEPS)}</tr>"
        for y in reversed(STEPS)
    )
    across = "".join(f"<th>{x}</th>" for x in STEPS)
    return f"<table>{''.join(rows)}<tr><td></td>{across}</tr></table>"
