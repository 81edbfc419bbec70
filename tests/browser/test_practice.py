import re

import pytest
from playwright.sync_api import expect

from playground.practice import KINDS, Assignment, Choice
from tests.browser.actions import (
    downloaded,
    has_points,
    press,
    problem,
    reload,
    says,
    settle,
    slow_line,
    upload,
)

PETS = "Fur,Size,Pet\n" + "long,big,**dog**\nshort,big,**dog**\nlong,small,cat\nshort,small,cat\n"


def pick(page, name):
    page.get_by_test_id("stRadio").get_by_text(name, exact=True).click()


def answer(page, key, value):
    if isinstance(key, Choice):
        pick(page, value)
    else:
        page.locator(".st-key-beside input").fill(str(round(value, 3)).replace(".", ","))
    press(page, "Check")


def go_to(page, title):
    page.get_by_role("link", name=title).click()


def test_every_kind_is_marked_and_fits_the_screen(visit):
    page = visit("/practice?kind=follow&seed=12")
    for kind in KINDS:
        exercise = Assignment(kind, 12).exercise()
        key, slip = exercise.key, exercise.key.slips[0]
        pick(page, KINDS[kind].title)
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
    page.reload()
    says(page, "exercise", following.question)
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
        pick(page, KINDS["gain"].title)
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
    pick(teacher, "Follow the tree")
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


def test_the_sheet_and_its_key_are_separate_files(visit):
    page, exercise = visit("/practice?kind=gain&seed=12"), Assignment("gain", 17).exercise()
    page.get_by_role("button", name="Sheet to print").click()
    sheet = downloaded(page, "Download the exercises").decode()
    assert f"6. {exercise.question}" in sheet
    assert exercise.key.text not in sheet
    assert exercise.key.text in downloaded(page, "Download the answer key").decode()


@pytest.mark.parametrize(("query", "cause"), [("kind=sums", "no exercise"), ("seed=x", "seed")])
def test_a_bad_address_is_explained(visit, query, cause):
    page = visit(f"/practice?{query}", phone=True)
    problem(page, cause)
    says(page, "exercise", "Which class")
