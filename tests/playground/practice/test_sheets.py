import base64
import html
import re
from functools import cache
from xml.etree import ElementTree

import pytest

from mlcore import InputError, progress
from playground.practice import KINDS
from playground.practice.colouring import CELLS
from playground.practice.sheets import SheetPlan, answer_key, make_sheet, moodle_xml, question_sheet
from playground.work.memory import Stopped
from tests.playground.practice import by_hand
from tests.playground.practice.making import own, shown

PAGE = "https://example.org/practice"
NUMBER = 123_456_789


def sheet_of(kinds, length, versions=1, data=None):
    return make_sheet(SheetPlan(kinds=kinds, length=length, versions=versions, number=NUMBER), data)


@cache
def mixed():
    return sheet_of(tuple(KINDS), len(KINDS), versions=2)


def test_only_the_key_leads_to_the_answers():
    sheet = mixed()
    paper, key, xml = (
        question_sheet(sheet, "T"),
        answer_key(sheet, "T", PAGE),
        moodle_xml(sheet, "T"),
    )
    assert str(NUMBER) in key
    assert not re.search(f"{NUMBER}|seed|kind=|href|Answer|Right", paper.replace("which seeds", ""))
    for asked, exercise in (question for version in sheet.versions for question in version):
        assert html.escape(exercise.question) in paper
        assert f"{PAGE}?kind={asked.kind}&amp;seed={asked.seed}" in key
        assert shown(asked.exercise()) == shown(exercise)
        assert not any(re.search(rf"(?<![\d.]){asked.seed}\b", file) for file in (paper, xml))
        if isinstance(exercise.key.right if asked.kind != "build" else None, float):
            assert f"Answer: {exercise.key.text}" in key
    # A plane, a grid, or a tree to follow or prune: six kinds, and in the key the built tree too.
    assert (paper.count("<figure"), key.count("<figure")) == (12, 14)
    assert "Q1:" not in paper


def test_a_sheet_that_was_stopped_goes_on_to_the_same_questions():
    def stop_half_way(share):
        if share >= 0.5:
            raise Stopped

    plan, made = SheetPlan(kinds=["entropy"], length=4, number=NUMBER), {}
    with pytest.raises(Stopped), progress.listening(stop_half_way):
        make_sheet(plan, made=made)
    first = next(iter(made.values()))
    [resumed], [whole] = make_sheet(plan, made=made).versions, make_sheet(plan).versions
    assert resumed[0].exercise is first
    assert [shown(each.exercise) for each in resumed] == [shown(each.exercise) for each in whole]


def test_versions_are_alike_in_kinds_and_share_no_question():
    first, second = mixed().versions
    assert [q.assignment.kind for q in first] == [q.assignment.kind for q in second] == list(KINDS)
    assert len({shown(question.exercise) for question in first + second}) == 2 * len(KINDS)
    assert re.findall("Version (.)", question_sheet(mixed(), "T")) == ["A", "B"]
    assert mixed().notes == []


NINE_ROWS = "a,b,class\n" + "x,u,no\ny,v,yes\nz,u,yes\n" * 3


def test_a_small_table_gives_each_question_once_and_says_so():
    sheet = sheet_of(("gain", "threshold"), 6, data=own(id3=NINE_ROWS))
    assert sorted(question.exercise.question for question in sheet.versions[0]) == [
        "What is the gain of a?",
        "What is the gain of b?",
    ]
    assert "“Choose a threshold” is left out" in sheet.notes[0]
    assert "too few different questions: 2 of the 6" in sheet.notes[1]
    with pytest.raises(InputError, match="too few"):
        sheet_of(("entropy",), 1, versions=2, data=own(id3=NINE_ROWS))


def menus(question):
    """Each menu of a cloze question, as its options' marks, texts and feedback."""
    found = re.findall(r"\{1:MULTICHOICE:(.*?)\}", question.findtext("questiontext/text"))
    return [
        [
            (int(mark), *(html.unescape(html.unescape(text)) for text in texts))
            for option in menu.split("~")
            for mark, *texts in [re.fullmatch(r"%(\d+)%(.+?)(?<!&)#(.*)", option).groups()]
        ]
        for menu in found
    ]


def graded(question, response):
    """The first answer that matches gives the mark and the feedback."""
    for answer in question.iter("answer"):
        text, tolerance = answer.findtext("text"), answer.findtext("tolerance")
        near = tolerance and (
            text == "*" or abs(float(text) - response) <= float(tolerance) + 1e-12
        )
        if near or html.unescape(text) == response:
            return int(answer.get("fraction")), html.unescape(answer.findtext("feedback/text"))
    raise AssertionError(response)


def test_moodle_gives_full_marks_for_the_answer_and_names_each_slip():
    quiz = ElementTree.fromstring(moodle_xml(mixed(), "Week 1/2"))
    folders = [folder.text for folder in quiz.findall("question/category/text")]
    assert folders == [f"$course$/Week 1∕2/Question {n + 1}" for n in range(len(KINDS))]
    questions = [question for question in quiz if question.get("type") != "category"]
    asked = [question for place in zip(*mixed().versions, strict=True) for question in place]
    for question, (assignment, exercise) in zip(questions, asked, strict=True):
        for part in question.find("questiontext"), question.find("generalfeedback"):
            assert ("@@PLUGINFILE@@/picture.svg" in part.findtext("text")) == bool(part[1:])
            for file in part.iter("file"):
                assert ElementTree.fromstring(base64.b64decode(file.text)).tag.endswith("}svg")
        if question.get("type") == "cloze":
            marked = [{text for mark, text, _ in menu if mark == 100} for menu in menus(question)]
            if assignment.kind == "regions":
                X, y, k, p = by_hand.plane(exercise)
                assert marked == [by_hand.winners(X, y, at, k, p) for at in CELLS.values()]
            else:
                assert marked[0] == {f"Split on {name}" for name in by_hand.split(exercise)[0]}
                assert len(marked) == exercise.lab.tree.n_nodes_ - exercise.lab.tree.n_empty_
            continue
        right, slips = getattr(by_hand, assignment.kind.replace("-", "_"))(exercise)
        if not isinstance(right, set):
            assert graded(question, right + 0.0777)[0] == 0
            slips = [(words, round(n, 3)) for words, n in slips if abs(n - right) > 0.03]
            right = {round(right, 3)}
        assert {graded(question, answer)[0] for answer in right} == {100}
        for advice, answer in slips:
            mark, feedback = graded(question, answer)
            assert answer in right or (mark == 0 and advice in feedback)


def test_users_text_stays_text():
    odd = "=<i>no~#}{1:SA:x}&\\"
    data = own(id3=f"<b>a,b,class\n<script>,?,{odd}\ny,1.5,yes\ny,2.5,{odd}\n<script>,4,yes\n")
    sheet = sheet_of(("build", "follow", "split"), 3, data=data)
    quiz = ElementTree.fromstring(moodle_xml(sheet, "<b>\x01"))
    in_moodle = " ".join(text.text for text in quiz.findall(".//*[@format]/text"))
    for page in question_sheet(sheet, "<b>"), answer_key(sheet, "<b>", PAGE), in_moodle:
        assert "&lt;i&gt;no" in page
        assert not any(tag in page for tag in ("<script>", "<b>", "<i>"))
    assert "{1:SA" not in quiz[1].findtext("questiontext/text")
    assert f"Leaf: {odd}" in [text for _, text, _ in menus(quiz[1])[0]]
