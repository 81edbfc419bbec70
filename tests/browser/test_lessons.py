import re

import pytest
from playwright.sync_api import expect

from benchmarks.harness import Server
from playground.lessons.files import BUILT_IN, SETTING
from tests.browser.actions import click, drag, has_points, press, says, settle, slow_line, unfold

SKIP = "Skip, and show me"
DRAWN = ".st-key-lesson-picture :is(.main-svg, table)"


def lesson(page, topic):
    page.locator(".st-key-lessons button", has_text=topic).click()


def overflow(page):
    sizes = "main => [main.scrollWidth - main.clientWidth, main.scrollHeight - main.clientHeight]"
    return page.get_by_test_id("stMain").evaluate(sizes)


def test_the_answer_waits_for_a_prediction_and_then_the_figure_is_live(visit):
    page = visit("/lessons")
    has_points(page, 15)
    figure = page.locator(".st-key-lesson-picture")
    expect(figure.locator("image")).to_have_count(0)
    expect(figure).not_to_contain_text("Q1: C")
    expect(page.get_by_role("slider")).to_have_count(0)

    press(page, "A, the circles")
    expect(page.get_by_role("alert")).to_contain_text("The answer is “C, the triangles”")
    expect(figure).to_contain_text("Q1: C")
    expect(figure.locator("image")).to_have_count(1)
    drag(page, (5, 6), (7.3, 3.2))
    says(page, "readout", "Q1 is B, by 3 votes to 0")
    page.get_by_role("slider").press("ArrowRight")
    says(page, "readout", "Q1 is B, by 4 votes to 0")

    press(page, "Start again")
    expect(page.get_by_test_id("readout")).to_have_count(0)
    press(page, "C, the triangles")
    expect(page.get_by_role("alert")).to_contain_text("You predicted it")
    says(page, "readout", "Q1 is C, by 2 votes to 1")


def test_every_lesson_fits_one_screen(visit):
    page = visit("/lessons")
    for number in range(1, 15):
        page.locator(".st-key-lessons button").nth(number - 1).click()
        page.get_by_role("button", name=SKIP).wait_for()
        settle(page)
        assert overflow(page) == [0, 0], number
        press(page, SKIP)
        page.get_by_test_id("readout").wait_for()
        page.locator(DRAWN).first.wait_for()
        settle(page)
        assert overflow(page) == [0, 0], number


def test_the_student_returns_to_the_lesson_that_they_left(visit):
    page = visit("/lessons?lesson=growing")
    press(page, "Make it a leaf")
    says(page, "readout", "Overcast")
    page.get_by_role("slider").press("ArrowRight")
    says(page, "readout", "divided by Wind")
    press(page, "Open in the lab")
    says(page, "tree", "Step 6 of 8")
    settle(page)
    page.reload()
    page.get_by_role("link", name="Lessons").click()
    says(page, "readout", "divided by Wind")
    expect(page.locator(".st-key-lessons button", has_text="✓")).to_have_text("✓ Growing")


def test_the_address_names_the_lesson(visit):
    page = visit("/lessons?lesson=scale")
    press(page, SKIP)
    press(page, "Next lesson")
    expect(page).to_have_url(re.compile(r"/lessons\?lesson=dimensions$"))
    page.reload()
    expect(page.get_by_role("heading", level=1)).to_have_text("What irrelevant dimensions do")
    lesson(page, "IDs")
    says(page, "rows", "D14")
    page.go_back()
    expect(page.get_by_role("heading", level=1)).to_have_text("What irrelevant dimensions do")


def test_a_lesson_stays_chosen_when_the_next_click_comes_before_the_answer(visit):
    page = visit("/lessons?lesson=scale")
    page.locator(DRAWN).first.wait_for()
    with slow_line(page):
        lesson(page, "IDs")
        unfold(page, "The figure as text")
    says(page, "rows", "D14")
    expect(page).to_have_url(re.compile("lesson=ids$"))


def test_own_work_changes_only_on_opening_the_lab_and_undo_brings_it_back(visit):
    page = visit("/?sample=four-points")
    has_points(page, 4)
    click(page, 0.2, 0.9)
    has_points(page, 5)
    page.get_by_role("link", name="Lessons").click()
    press(page, SKIP)
    says(page, "readout", "Q1 is C")
    click(page, 2.5, 3)
    says(page, "readout", "Q1 is A, by 3 votes to 0")
    page.get_by_role("link", name="Nearest neighbours").click()
    has_points(page, 5)

    page.get_by_role("link", name="Lessons").click()
    press(page, "Open in the lab")
    says(page, "answer", "Q1 is A, by 3 votes to 0")
    has_points(page, 15)
    press(page, "Undo")
    has_points(page, 5)


def test_shares_move_by_keyboard_and_open_as_a_table_on_a_phone(visit):
    page = visit("/lessons?lesson=entropy", phone=True)
    page.get_by_role("button", name="Less than 2 bits").press("Enter")
    says(page, "readout", "Entropy: 0.848 bits")
    page.get_by_role("slider").last.press("ArrowLeft")
    says(page, "readout", "Entropy: 0.591 bits")
    assert overflow(page)[0] == 0
    press(page, "Open in the lab")
    expect(page).to_have_url(re.compile("/id3$"))
    expect(page.locator(".st-key-stage")).to_contain_text("0.591")


@pytest.fixture
def teachers_server(tmp_path):
    scale = (BUILT_IN / "4-scale.toml").read_text("utf-8")
    (tmp_path / "broken.toml").write_text(scale.replace("<= 50%", "> 50%"), "utf-8")
    marked_up = scale.replace("A, like", "**A** <b>$x$</b>").replace("Why scale", "<i>Why</i>")
    (tmp_path / "own.toml").write_text(marked_up, "utf-8")
    with Server(environment={SETTING: str(tmp_path)}) as running:
        yield running


def test_a_teachers_files_from_a_cold_start(visit, teachers_server):
    page = visit("/lessons?lesson=broken", at=teachers_server)
    expect(page.locator(".notice")).to_contain_text(re.compile(r"broken\.toml .* is false"))
    lesson(page, "16. Scale")
    expect(page.get_by_role("heading", level=1)).to_have_text("<i>Why</i> matters")
    press(page, "**A** <b>$x$</b> the points around it")
    says(page, "readout", "Q1 is B")
    unfold(page, "The figure as text")
    says(page, "in-text", "Q1 is at (28, 45000)")
    page.goto(f"{teachers_server.url}/lessons?lesson=nothing")
    expect(page.locator(".notice")).to_contain_text("There is no lesson called nothing")
