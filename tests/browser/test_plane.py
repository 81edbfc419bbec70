import csv
import io

import numpy as np
import pytest
from playwright.sync_api import expect

from tests.browser import actions as user

EMPTY = "/?sample=empty"


def saved_points(page):
    user.tab(page, "Data")
    text = user.downloaded(page, "Download CSV").decode("utf-8-sig")
    return [(float(x), float(y), name) for x, y, name in list(csv.reader(io.StringIO(text)))[1:]]


def test_opens_on_a_sample_with_regions_and_an_answer_and_no_scrolling(visit):
    page = visit()
    user.has_points(page, 200)
    user.says(page, "answer", "Q1 is")
    expect(page.locator(".plane image")).to_have_count(1)
    assert page.get_by_test_id("stMain").evaluate("e => e.scrollHeight <= e.clientHeight")


@pytest.mark.parametrize("pause", [100, 0])
def test_quick_clicks_land_once_each_exactly_there(visit, pause):
    page = visit(EMPTY)
    spots = np.random.default_rng(0).uniform(0.5, 9.5, (20, 2))
    pixels = [user.pixel(page, *spot) for spot in spots]
    box = user.plane(page).bounding_box()
    for number, pixel in enumerate(pixels):
        page.keyboard.press("12"[number % 2])
        page.mouse.click(*pixel)
        page.wait_for_timeout(pause)
    user.has_points(page, 20)
    assert user.plane(page).bounding_box() == box
    expect(page.locator(".ghost")).to_have_count(0)
    saved = saved_points(page)
    assert np.allclose([point[:2] for point in saved], spots, atol=0.025)
    assert [point[2] for point in saved] == ["A", "B"] * 10


def test_a_point_shows_before_the_server_answers(visit):
    page = visit(EMPTY)
    x, y = user.pixel(page, 5, 5)
    page.evaluate("WebSocket.prototype.send = () => {}")
    page.mouse.click(x, y)
    box = page.locator(".ghost").bounding_box()
    assert (box["x"] + box["width"] / 2, box["y"] + box["height"] / 2) == pytest.approx(
        (x, y), abs=1
    )


def test_drag_erase_undo_redo_and_clear(visit):
    page = visit(EMPTY + "&snap=true")
    for spot in [(2.2, 1.9), (5.1, 5.3), (8, 8)]:
        user.click(page, *spot)
    user.has_points(page, 3)
    user.drag(page, (2, 2), (3.1, 6.8))
    user.press(page, "Erase")
    user.click(page, 5, 5)
    user.has_points(page, 2)
    assert saved_points(page) == [(3, 7, "A"), (8, 8, "A")]
    user.press(page, "Undo")
    page.keyboard.press("Control+z")
    user.press(page, "Clear")
    user.has_points(page, 0)
    user.press(page, "Undo")
    user.has_points(page, 3)
    assert saved_points(page)[0] == (2, 2, "A")
    user.press(page, "Redo")
    user.has_points(page, 0)


def test_a_brush_stroke_is_one_undo(visit):
    page = visit(EMPTY)
    user.plane(page)
    page.keyboard.press("s")
    user.drag(page, (1, 5), (9, 5))
    expect(page.locator(".ghost")).to_have_count(0)
    sprayed = int(user.plane(page).get_attribute("data-points"))
    assert sprayed > 60
    page.keyboard.press("e")
    user.drag(page, (1, 5), (5, 5))
    expect(user.plane(page)).not_to_have_attribute("data-points", str(sprayed))
    user.press(page, "Undo")
    user.has_points(page, sprayed)
    user.press(page, "Undo")
    user.has_points(page, 0)


def test_the_four_point_example_and_its_queries(visit):
    page = visit()
    user.sample(page, "Four points")
    user.says(page, "answer", "Q1 is A, by 2 votes to 0")
    user.says(page, "answer", "0.424")
    user.click(page, 0.3, 0.3)
    user.says(page, "answer", "Q2 is B, by 2 votes to 0")
    user.has_points(page, 4)
    regions = page.locator(".plane image").get_attribute("href")
    user.drag(page, (0.3, 0.3), (0.9, 0.6), release=False)
    user.says(page, "answer", "Q2 is A")
    page.mouse.up()
    expect(page.locator(".ghost")).to_have_count(0)  # the drag's last move has been drawn
    assert page.locator(".plane image").get_attribute("href") == regions
    user.type_in(page, "is at", "zero, 1")
    user.problem(page, "zero")
    user.type_in(page, "is at", "0,1; 0,2")
    user.says(page, "answer", "Q2 is B")
    user.press(page, "Query")
    user.click(page, 0.9, 0.9)
    user.says(page, "answer", "Q3 is A")


def test_any_p(visit):
    page = visit("/?sample=two-distances")
    user.says(page, "answer", "Q1 is A")
    user.choose(page, "Distance", "Any p")
    user.type_in(page, "Or type p", "0.5")
    user.problem(page, "p must be a number, 1 or more")
    user.type_in(page, "Or type p", "3")
    user.says(page, "answer", "3.780")
    user.tab(page, "How")
    user.tab(page, "Working")
    expect(page.get_by_test_id("answer").locator("math").first).to_be_visible()
    user.choose(page, "Distance", "Chebyshev")
    user.says(page, "answer", "3.000")


def test_pan_zoom_and_fit_recompute_the_regions(visit):
    page = visit()
    start = user.plane(page).get_attribute("data-view")
    image = page.locator(".plane image")
    regions = image.get_attribute("href")
    user.press(page, "Zoom in")
    expect(image).not_to_have_attribute("href", regions)
    x0, x1, y0, y1 = map(float, user.plane(page).get_attribute("data-view").split())
    assert x1 - x0 == pytest.approx(y1 - y0)
    user.drag(page, (x1 - 0.2, y1 - 0.2), (x1 - 2.2, y1 - 0.2))
    page.wait_for_function(
        "x => Math.abs(parseFloat(document.querySelector('.surface').dataset.view) - x) < 0.05",
        arg=x0 + 2,
    )
    page.keyboard.press("f")
    expect(user.plane(page)).to_have_attribute("data-view", start)
    user.has_points(page, 200)


def test_a_click_on_the_curve_sets_k(visit):
    page = visit("/?panel=choose-k")
    box = page.get_by_test_id("accuracy").locator(".nsewdrag").bounding_box()
    page.mouse.click(box["x"] + box["width"] * 19.5 / 50, box["y"] + 40)
    user.says(page, "best-k", "At k = 20,")
    expect(page.get_by_role("slider", name="Neighbours")).to_have_value("20")


def test_a_large_k_keeps_its_slider(visit):
    page = visit("/?k=150")
    slider = page.get_by_role("slider", name="Neighbours")
    slider.press("ArrowLeft")
    user.says(page, "answer", "of 149")
    expect(slider).to_have_value("149")


def test_test_points_are_hollow_and_scored(visit):
    page = visit("/?panel=test&test_percent=25")
    user.has_points(page, 150)
    user.says(page, "test", "of 50")
    expect(page.locator('.plane path.point[style*="fill: none"]')).to_have_count(50)


def test_the_grid_and_the_plane_agree(visit):
    page = visit("/?sample=four-points&panel=points")
    user.edit_cell(page, 0, 0, "half")
    user.has_points(page, 3)
    user.edit_cell(page, 0, 0, "0,5")
    user.edit_cell(page, 1, 2, "Z")
    expect(page.get_by_role("button", name="Z", exact=True)).to_be_visible()
    user.click(page, 0.2, 1)
    user.has_points(page, 5)
    expect(user.grid_cell(page, 4, 2)).to_have_text("A")
    user.edit_cell(page, 2, 1, "0.25")
    expect(user.grid_cell(page, 2, 1)).to_have_text("0.25")
    user.press(page, "Classes")
    user.type_in(page, "Class 2", "=cats")
    expect(page.get_by_role("button", name="=cats")).to_be_visible()
    page.keyboard.press("Escape")
    assert saved_points(page)[:3] == [(0.5, 1.1, "A"), (1, 1, "Z"), (0, 0.25, "'=cats")]


def test_an_uploaded_table_with_many_features(visit):
    page = visit()
    user.plane(page)
    rows = ["a;b;c;note;kind", "1,5;2;3;x;p", "2,5;1;9;y;q", "3,5;NA;4;x;p", "4,5;7;1,5;y;q"]
    user.upload(page, "\n".join(rows))
    user.has_points(page, 3)
    for words in ("missing number: 1 row", "Distances use all 4 features"):
        expect(page.get_by_text(words)).to_be_visible()
    user.upload(page, "sky,play\nsun,yes\nrain,no")
    user.has_points(page, 2)


def test_twenty_thousand_points_stay_usable_and_are_not_resent(visit):
    page = visit("/?sample=moons&size=19999")
    sizes = []
    session = page.context.new_cdp_session(page)
    session.send("Network.enable")
    user.has_points(page, 19999)
    session.on(
        "Network.webSocketFrameReceived", lambda f: sizes.append(len(f["response"]["payloadData"]))
    )
    user.click(page, 9, 9)
    user.has_points(page, 20000)
    assert 0 < sum(sizes) < 150_000  # the points alone are over 400 KB
    user.click(page, 9, 8)
    user.problem(page, "at most 20,000 points")


def test_touch(visit):
    page = visit(EMPTY, phone=True)
    page.touchscreen.tap(*user.pixel(page, 3, 3))
    user.has_points(page, 1)
    assert page.get_by_test_id("stMain").evaluate("e => e.scrollWidth <= e.clientWidth")
    session = page.context.new_cdp_session(page)
    for kind, spots in [("Start", [(3, 3)]), ("Move", [(5, 5)]), ("Move", [(7, 6)]), ("End", [])]:
        touches = [dict(zip("xy", user.pixel(page, *spot), strict=True)) for spot in spots]
        session.send("Input.dispatchTouchEvent", {"type": f"touch{kind}", "touchPoints": touches})
    expect(page.locator(".ghost")).to_have_count(0)
    assert saved_points(page)[0][:2] == pytest.approx((7, 6), abs=0.06)


def test_keyboard_alone(visit):
    page = visit(EMPTY)
    user.plane(page).focus()
    for key in ["Enter", "2", *["ArrowRight"] * 5, "Enter"]:
        page.keyboard.press(key)
    user.has_points(page, 2)
    for key in ["Shift+ArrowUp"] * 5:
        page.keyboard.press(key)
    expect(page.locator(".ghost")).to_have_count(0)
    assert saved_points(page) == [(5, 5, "A"), (6, 6, "B")]


def test_each_shift_drag_starts_afresh_and_a_double_click_is_one_point(visit):
    page = visit(EMPTY + "&snap=true")
    page.mouse.dblclick(*user.pixel(page, 5, 5))
    user.click(page, 7, 6)
    user.has_points(page, 2)
    user.plane(page).focus()
    for key in ["ArrowUp"] * 5, ["ArrowRight"] * 5:  # the second starts on the point just moved
        page.keyboard.down("Shift")
        for press in key:
            page.keyboard.press(press)
        page.keyboard.up("Shift")
        expect(page.locator(".ghost")).to_have_count(0)
    user.drag(page, (6, 6), (1, 1))
    expect(page.locator(".ghost")).to_have_count(0)
    view = user.plane(page).get_attribute("data-view")
    page.keyboard.press("Shift+ArrowRight")  # nothing is under the cursor now, so this pans
    expect(user.plane(page)).not_to_have_attribute("data-view", view)
    assert saved_points(page) == [(1, 1, "A"), (7, 6, "A")]
    user.press(page, "Erase")
    user.press(page, "Clear")
    user.has_points(page, 0)
    user.click(page, 2, 2)
    user.has_points(page, 1)


def test_steps_with_the_code_and_rows_that_light_their_points(visit):
    page = visit("/?sample=four-points&panel=steps")
    user.says(page, "answer", "Which class is Q1")
    expect(page.locator(".plane image")).to_have_count(0)
    user.press(page, "Next")
    user.says(page, "answer", "Measure to every point")
    page.get_by_test_id("answer").get_by_role("row", name="0.990").hover()
    halo = page.locator(".halo").bounding_box()
    middle = halo["x"] + halo["width"] / 2, halo["y"] + halo["height"] / 2
    assert middle == pytest.approx(user.pixel(page, 0, 0), abs=1)
    page.mouse.move(*user.pixel(page, 1, 1))
    expect(page.locator("tr.lit")).to_contain_text("0.424")
    page.get_by_text("Code", exact=True).click()
    user.press(page, "Next")
    expect(page.locator(".code mark")).to_contain_text("sorted(")
    user.says(page, "code", "[1, 0, 3, 2]")
    user.press(page, "Last")
    user.says(page, "answer", "A: 2 votes")
    expect(page.locator(".plane image")).to_have_count(1)


def test_compare_takes_clicks_when_rotated(visit):
    page = visit("/compare?sample=checkerboard&rotation=90")
    user.says(page, "tree-score", "cross-validated")
    user.plane(page, "tree-plane")
    assert page.get_by_test_id("stMain").evaluate("main => main.scrollWidth == main.clientWidth")
    x0, x1, y0, y1 = map(float, user.plane(page).get_attribute("data-view").split())
    middle = (x0 + x1) / 2, (y0 + y1) / 2
    user.click(page, middle[0], middle[1] + 3)
    user.has_points(page, 201)
    page.get_by_role("link", name="Nearest neighbours").click()
    assert saved_points(page)[-1][:2] == pytest.approx((middle[0] + 3, middle[1]), abs=0.06)


def test_compare_cuts_the_plane_step_by_step_beside_its_tree(visit):
    page = visit("/compare?sample=moons&max_depth=2&beside=tree")
    user.says(page, "cuts", "2 cuts")
    page.get_by_role("button", name="First").click()
    user.says(page, "cuts", "No cut yet")
    for cut in (1, 2):
        page.get_by_role("button", name="Next").click()
        user.says(page, "cuts", f"Cut {cut} of 2")
    page.get_by_role("button", name="Last").click()
    user.says(page, "cuts", "2 cuts")
    page.locator(".tree button[data-action=select]").last.hover()
    expect(page.get_by_test_id("tree-plane").locator(".leaf")).to_be_visible()
