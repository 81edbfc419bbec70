import io
import json

import openpyxl
from playwright.sync_api import expect

from benchmarks.harness import Server
from mlcore import Limits
from playground.work import files, links
from tests.browser import actions as user


def open_share(page):
    page.get_by_role("button", name="Share or save").click()
    page.get_by_role("button", name="Save a scene file").wait_for()


def copied(page, button):
    user.settle(page)
    page.context.grant_permissions(["clipboard-read"])
    user.press(page, button)
    return page.evaluate("navigator.clipboard.readText()")


def picture(page):
    user.settle(page)
    page.mouse.move(0, 0)
    return page.locator(".plane .stack").screenshot(animations="disabled")


def test_a_link_gives_the_same_picture_in_a_fresh_browser(visit, server):
    page = visit("/?sample=rings&k=7&p=1")
    user.click(page, 1, 9)
    user.has_points(page, 201)
    expect(page).to_have_url(f"{server.url}/")
    user.reload(page)
    user.has_points(page, 201)
    before = picture(page)
    open_share(page)
    link = copied(page, "Copy the link")
    assert f'<iframe src="{link}&amp;embed=true"' in copied(page, "Copy HTML for a course page")
    other = visit(link.removeprefix(server.url))
    user.has_points(other, 201)
    assert picture(other) == before


def test_a_link_hides_answers_and_controls_until_reveal(visit):
    page = visit("/?sample=four-points&hide=answers,controls")
    user.says(page, "question", "Which class is Q1")
    user.plane(page)
    assert page.locator(".plane image, .st-key-controls").count() == 0
    user.press(page, "Reveal")
    user.says(page, "answer", "Q1 is A")
    user.reload(page)
    user.says(page, "answer", "Q1 is A")


def workbook():
    book = openpyxl.Workbook()
    book.active.append(["Student", "Sky", "Grade", "Sail"])
    for n, name in enumerate(["Ada", "Bo", "Cy", "Di", "Ed", "Flo"]):
        book.active.append([name, ["sun", "rain"][n % 2], f"grade{n % 3}", ["yes", "no"][n % 2]])
    marks = book.create_sheet("Marks")
    marks.append(["Ada", "failed"])
    marks.sheet_state = "hidden"
    book.save(content := io.BytesIO())
    return content.getvalue()


def test_a_file_holds_only_its_pages_table_in_use_and_opens_there(visit):
    page = visit("/id3")
    user.upload(page, workbook(), "class.xlsx")
    user.says(page, "node", "Split on Sky")
    open_share(page)
    expect(page.get_by_text("Inside: “class.xlsx”, with 6 rows of Sky, Grade and")).to_be_visible()
    expect(page.get_by_text("Left out: the column Student")).to_be_visible()
    link = copied(page, "Copy the link")
    linked = files.to_json(links.unpack(link.partition("scene=")[2], Limits()))
    for label in ("Hide the answers", "Hide the controls"):
        page.get_by_text(label).click()
    saved = user.downloaded(page, "Save a scene file")  # before the ticks are answered
    for content in (linked, saved):
        stored = json.loads(content)
        assert stored["knn"] is None and not stored["id3"]["data"].get("origin")
        assert [word for word in (b"Ada", b"Marks", b"Student") if word in content] == []
    page.get_by_text("Include the names of the rows").click()
    assert b"Ada" in user.downloaded(page, "Save a scene file")

    other = visit("/")
    open_share(other)
    user.upload(other, saved[:-20], "scene.json", key="scene file")
    user.problem(other, "cut off")
    user.upload(other, saved, "scene.json", key="scene file")
    expect(other.get_by_text("Opened scene.json: class.xlsx, on the ID3 tree page")).to_be_visible()
    other.get_by_test_id("question").wait_for()
    expect(other.locator(".st-key-controls")).to_have_count(0)
    user.press(other, "Show the controls")
    expect(other.get_by_role("heading", name="class.xlsx")).to_be_visible()


def test_the_upload_box_takes_a_file_at_the_limit_and_explains_one_byte_more(visit):
    scene = b'{"version": 2, "compare": {"rotation": 45}}'
    with Server(environment={"PLAYGROUND_LIMITS": "megabytes=1"}) as server:
        page = visit("/compare", at=server)
        open_share(page)
        user.upload(page, scene.ljust(10**6 + 1), "over.json", key="scene file")
        user.problem(page, "over.json is 1.1 MB, and a file may be at most 1 MB")
        user.upload(page, scene.ljust(10**6), "at.json", key="scene file")
        expect(page.get_by_role("slider", name="Rotate")).to_have_value("45")
        page.close()
