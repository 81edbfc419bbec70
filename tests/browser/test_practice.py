import io
import re
import unicodedata
from functools import cache

import pytest
from playwright.sync_api import expect
from pypdf import PdfReader

from playground.practice import KINDS, Assignment, MultipleChoice
from playground.practice.colouring import CELLS
from playground.practice.sheets import SheetPlan, answer_key, make_sheet, question_sheet
from tests.browser.actions import (
    downloaded,
    has_points,
    open_link,
    press,
    problem,
    reload,
    says,
    settle,
    slow_line,
    upload,
)
from tests.playground.practice.making import own

PETS = "Fur,Size,Pet\n" + "long,big,**dog**\nshort,big,**dog**\nlong,small,cat\nshort,small,cat\n"


def pick(page, name):
    page.get_by_test_id("stRadio").get_by_text(name, exact=True).click()


def choose_kind(page, kind):
    page.get_by_role("combobox", name="Exercise").click()
    page.keyboard.press("Control+a")
    page.keyboard.type(KINDS[kind].title)
    page.get_by_role("option", name=KINDS[kind].title, exact=True).click()


def tab_to(page, target):
    """With the keyboard alone."""
    for _ in range(80):
        if target.evaluate("element => element === document.activeElement"):
            return
        page.keyboard.press("Tab")
    raise AssertionError(f"Tab does not reach {target}")


def answer(page, key, value):
    if isinstance(key, MultipleChoice):
        pick(page, value)
    else:
        page.locator(".st-key-beside input").fill(str(round(value, 3)).replace(".", ","))
    press(page, "Check")


def go_to(page, title):
    page.get_by_role("link", name=title).click()


def test_every_kind_is_marked_and_fits_the_screen(visit):
    page = visit("/practice?kind=follow&seed=12")
    for kind in sorted(KINDS.keys() - {"build", "regions"}):
        exercise = Assignment(kind, 12).exercise()
        key, slip = exercise.key, max(exercise.key.slips, key=lambda slip: slip.major)
        choose_kind(page, kind)
        says(page, "exercise", exercise.question)
        expect(page).to_have_url(re.compile(f"kind={kind}&seed=12"))
        says(page, "mark", "Work it out")
        press(page, "Check")
        expect(page.locator(".mark.hint")).to_be_visible()
        if slip.major:
            answer(page, key, slip.answer)
            says(page, "mark", slip.advice)
        answer(page, key, key.right if isinstance(key.right, float) else key.right[0])
        says(page, "mark", "Right")
        press(page, "Worked solution")
        expect(page.get_by_test_id("solution")).to_be_visible()
        settle(page)
        for part in ".st-key-question", ".st-key-beside":
            box = page.locator(part).bounding_box()
            assert box["y"] + box["height"] <= 768


def test_the_address_follows_the_exercise_and_survives_a_reload(visit):
    page, following = visit("/practice?kind=gain&seed=12"), Assignment("gain", 13).exercise()
    press(page, "Next exercise")
    expect(page).to_have_url(re.compile("kind=gain&seed=13"))
    says(page, "exercise", following.question)
    settle(page)
    answer(page, following.key, following.key.right)
    says(page, "mark", "Right")
    typed = page.locator(".st-key-beside input").input_value()
    reload(page)
    says(page, "mark", "Right")
    expect(page.locator(".st-key-beside input")).to_have_value(typed)
    settle(page)
    press(page, "Open in the lab")
    expect(page).to_have_url(re.compile("/id3"))
    expect(page.get_by_test_id("tree")).to_be_visible()
    go_to(page, "Practice")
    says(page, "exercise", following.question)
    expect(page).to_have_url(re.compile("kind=gain&seed=13"))
    page.evaluate("history.go(-2)")
    expect(page).to_have_url(re.compile("/id3$"))


def test_choices_add_up_when_each_comes_before_the_answer_to_the_last(visit):
    page = visit("/practice?kind=follow&seed=12")
    says(page, "mark", "Work it out")
    with slow_line(page):
        choose_kind(page, "gain")
        press(page, "Next exercise")
        press(page, "Worked solution")
    expect(page).to_have_url(re.compile("kind=gain&seed=13$"))
    says(page, "exercise", Assignment("gain", 13).exercise().question)
    expect(page.get_by_test_id("solution")).to_be_visible()


def test_own_points_stay_as_they_are_and_outlast_a_visit_to_the_lab(visit):
    page = visit("/practice?kind=classify&seed=4&data=own")
    says(page, "exercise", "7 of the 200 points")
    go_to(page, "Nearest neighbours")
    has_points(page, 200)
    go_to(page, "Practice")
    expect(page).to_have_url(re.compile("seed=4"))
    settle(page)
    press(page, "Open in the lab")
    says(page, "answer", "distances, nearest first")
    has_points(page, 7)
    go_to(page, "Practice")
    says(page, "exercise", "7 of the 200 points")


def test_a_class_link_carries_the_teachers_table(visit):
    teacher = visit("/id3")
    upload(teacher, PETS, "pets.csv")
    expect(teacher.get_by_role("heading", name="pets.csv")).to_be_visible()
    go_to(teacher, "Practice")
    choose_kind(teacher, "follow")
    pick(teacher, "My table")
    says(teacher, "exercise", "pets.csv")
    assert "scene=" not in teacher.url
    teacher.get_by_role("button", name="Link for a class").click()
    link = teacher.get_by_test_id("stCode").inner_text()
    student = visit(link[link.index("/practice") :].strip())
    says(student, "exercise", "pets.csv")
    assert len({page.get_by_test_id("exercise").inner_text() for page in (teacher, student)}) == 1
    pick(student, "**dog**")
    press(student, "Next exercise")
    expect(student).to_have_url(re.compile(r"seed=2&data=own$"))
    reload(student)
    says(student, "exercise", "pets.csv")


def test_a_tree_is_built_with_the_keyboard_and_survives_a_reload(visit):
    page, key = visit("/practice?kind=build&seed=1"), Assignment("build", 1).exercise().key
    says(page, "node-rows", "At the root")
    slip, choices = key.at(key.lab.tree.root_).slips[0], []
    while node := key.grow(choices).waiting:
        choices.append(key.at(node).right[-1] if choices else slip.answer)
        settle(page)
        tab_to(page, page.get_by_role("button", name=choices[-1]))
        page.keyboard.press("Enter")
        expect(page.get_by_test_id("moves").locator("tbody tr")).to_have_count(len(choices))
        if len(choices) == 1:
            says(page, "mark", slip.advice)
            reload(page)
            says(page, "mark", slip.advice)
    says(page, "node-rows", f"You got {len(choices) - 1} of {len(choices)} choices right")
    press(page, "Take back")
    says(page, "node-rows", "Where")


def test_the_regions_are_coloured_with_the_keyboard_and_survive_a_reload(visit):
    page, key = visit("/practice?kind=regions&seed=2"), Assignment("regions", 2).exercise().key
    cells, colours = page.locator(".cells .board button"), key.slips[0].answer
    expect(cells).to_have_count(len(CELLS))
    settle(page)
    tab_to(page, cells.first)
    for name in colours.values():
        page.keyboard.press(str(key.lab.scene.classes.index(name) + 1))
        page.keyboard.press("ArrowRight")
    tab_to(page, page.get_by_role("button", name="Check"))
    page.keyboard.press("Enter")
    says(page, "mark", key.slips[0].advice)
    reload(page)
    missed = key.missed(colours)
    expect(page.get_by_role("button", name=", wrong")).to_have_count(len(missed))
    says(page, "reasons", missed[0])
    for cell in missed:
        page.locator(".cells .classes").get_by_role("button", name=key.right[cell][0]).click()
        page.get_by_role("button", name=cell).click()
    press(page, "Check")
    says(page, "mark", "Right: all 25 cells")


def test_the_new_ways_of_answering_work_on_a_phone(visit):
    def fits():
        settle(page)
        for part in ".st-key-question", ".st-key-beside":
            assert page.locator(part).evaluate("e => e.scrollWidth <= e.clientWidth + 1")

    page = visit("/practice?kind=regions&seed=2", phone=True)
    cell = page.get_by_role("button", name="(1, 5)")
    cell.tap()
    assert cell.bounding_box()["width"] >= 44
    page.get_by_role("button", name="Check").tap()
    says(page, "mark", "24 to go")
    fits()
    for kind in "build", "prune":
        key = Assignment(kind, 1).exercise().key
        open_link(page, page.url.split("?")[0] + f"?kind={kind}&seed=1")
        right = (key.at(key.lab.tree.root_) if kind == "build" else key).right[0]
        page.get_by_text(right, exact=True).tap()
        if kind == "prune":
            page.get_by_role("button", name="Check").tap()
        says(page, "mark", "Right")
        fits()


def test_the_sheet_its_key_and_the_moodle_file_hold_the_same_questions(visit):
    page = visit("/practice?kind=gain&seed=12")
    page.get_by_role("button", name="Sheet to hand out").click()
    page.get_by_label("Title").fill("Week 3 <quiz>")
    page.get_by_label("Title").press("Enter")
    number = page.get_by_role("spinbutton", name="Sheet number").input_value()
    reload(page)
    page.get_by_role("button", name="Sheet to hand out").click()
    sheet = downloaded(page, "Exercises").decode()
    key, xml = (downloaded(page, name).decode() for name in ("Answer key", "Moodle XML"))
    assert "<h1>Week 3 &lt;quiz&gt;</h1>" in sheet
    assert f"Sheet number {number}" in key
    seeds = re.findall(r'href="[^"]*/practice\?kind=gain&amp;seed=(\d+)', key)
    assert len(seeds) == 6
    for place, seed in enumerate(seeds, 1):
        exercise = Assignment("gain", int(seed)).exercise()
        assert f"{place}. {exercise.question}" in sheet
        assert exercise.key.text in xml
        assert exercise.key.text not in sheet


@cache
def sheet_to_print(data):
    if data == "made up":
        return make_sheet(SheetPlan(kinds=tuple(KINDS), length=len(KINDS), versions=2, number=7))
    rows = (
        f"Municipality{n % 8}{'x' * 12},{'y' * 34}{n % 3},{'z' * 25}{n % 2},{n}.5,c{n % 8 % 3}"
        for n in range(17)
    )
    table = "\n".join([f"Town,{'Long' * 9},{'Wide' * 7},Size,class", *rows])
    plan = SheetPlan(kinds=("build", "follow", "prune", "gain"), length=4, number=7)
    return make_sheet(plan, own(id3=table))


@pytest.mark.parametrize("paper", ["A4", "Letter"])
@pytest.mark.parametrize("data", ["made up", "wide"])
def test_sheets_and_keys_print_whole(browser, paper, data):
    sheet, page = sheet_to_print(data), browser.new_page()
    for source in question_sheet(sheet, "Week 3"), answer_key(sheet, "Week 3", "https://a.org/p"):
        page.set_content(source)
        texts = page.locator("h2, p, th, td, svg text").all_text_contents()
        pdf, sizes = PdfReader(io.BytesIO(page.pdf(format=paper))), []

        def note(text, matrix, text_matrix, font, size, sizes=sizes):
            sizes.extend([abs(size * matrix[0] * text_matrix[0])] * ("The class is" in text))

        pages = [letters(printed.extract_text(visitor_text=note)) for printed in pdf.pages]
        whole = "".join(pages)
        assert [text for text in texts if letters(text) not in whole] == []
        assert min(sizes) > 10  # a page that is too wide is shrunk to fit
        if "answer key" not in source:
            assert not re.search("seed=|kind=", str(pdf.metadata))
            starts = [text for text in pages if "Name" in text]
            assert [text[:5] for text in starts] == ["Week3"] * len(sheet.versions)
    page.close()


def letters(text):
    return re.sub("[^A-Za-z0-9]", "", unicodedata.normalize("NFKD", text))


@pytest.mark.parametrize(("query", "cause"), [("kind=sums", "no exercise"), ("seed=x", "seed")])
def test_a_bad_address_is_explained(visit, query, cause):
    page = visit(f"/practice?{query}", phone=True)
    problem(page, cause)
    says(page, "exercise", "Which class")
