import base64
import json
import random

import pytest
from playwright.sync_api import expect

from benchmarks.harness import Server
from tests.browser import actions as user

FERNET = 0x80  # the first byte of what it has encrypted
SECRET = "Sky,Secret\nsun,yes\nrain,no\n"


def shared_link(page):
    page.get_by_role("button", name="Share or save").click()
    return page.get_by_test_id("stCode").inner_text().strip()


def picture(page):
    user.settle(page)
    return page.locator(".plane .stack").screenshot()


def test_a_link_gives_the_same_picture_in_a_fresh_browser(visit, server):
    page = visit("/?sample=rings&k=7&p=1")
    user.click(page, 1, 9)
    user.has_points(page, 201)
    expect(page).to_have_url(f"{server.url}/")
    before = picture(page)
    other = visit(shared_link(page).removeprefix(server.url))
    user.has_points(other, 201)
    assert picture(other) == before


def test_a_link_can_hide_answers_and_controls(visit):
    page = visit("/?sample=four-points&hide=answers,controls")
    user.says(page, "question", "Which class is Q1")
    user.plane(page)
    assert page.locator(".plane image, .st-key-controls").count() == 0
    user.press(page, "Reveal")
    user.says(page, "answer", "Q1 is A")


def test_work_survives_other_pages_a_reload_and_a_bad_link(visit, server):
    page = visit("/?sample=empty&k=9")
    user.click(page, 2, 2)
    user.go_to(page, "ID3 tree")
    page.get_by_test_id("tree").wait_for()
    user.upload(page, SECRET)
    user.says(page, "node", "Split on Sky")
    user.reload(page)
    user.says(page, "node", "Split on Sky")
    user.open_link(page, f"{server.url}/?scene=eNqrVipLLSrOzM9TsjLU")
    user.problem(page, "cut off")
    user.has_points(page, 1)
    expect(page.get_by_role("slider", name="Neighbours")).to_have_value("9")


# A busy browser takes a click on a link before its timers, and reads its answers all at once.
BUSY_BROWSER = """() => {
    const link = document.querySelector("a[href$=id3]");
    const follow = () => setTimeout(() => link.click());
    addEventListener("pointerup", follow, { capture: true, once: true });
    const held = (window.heldAnswers = []);
    setTimeout(() => {
        window.heldAnswers = null;
        for (const { target, data } of held)
            target.dispatchEvent(new MessageEvent("message", { data }));
    }, 2000);
}"""


def test_a_page_opens_and_a_point_stays_when_both_are_clicked_at_once(visit):
    page = visit("/?sample=empty")
    user.plane(page)
    user.settle(page)
    page.evaluate(BUSY_BROWSER)
    user.click(page, 2, 2)
    user.says(page, "node", "Split on Outlook")
    user.settle(page)
    user.go_to(page, "Nearest neighbours")
    user.has_points(page, 1)


def test_a_link_over_unsaved_work_can_be_undone(visit, server):
    page = visit("/?sample=empty")
    user.click(page, 2, 2)
    user.has_points(page, 1)
    user.open_link(page, f"{server.url}/?sample=four-points")
    user.has_points(page, 4)
    user.press(page, "Undo")
    user.has_points(page, 1)


def test_back_and_reload_never_open_a_link_over_newer_work(visit):
    page = visit("/?sample=four-points")
    user.plane(page)
    user.go_to(page, "Compare")
    user.plane(page, "tree-plane")
    user.click(page, 0.1, 0.9)
    user.has_points(page, 5)
    page.go_back()
    user.says(page, "answer", "Q1")
    user.has_points(page, 5)
    page.evaluate("history.replaceState(null, '', '?sample=four-points')")
    user.reload(page)
    user.has_points(page, 5)


def test_the_first_control_used_after_a_reload_works(visit):
    page = visit()
    user.click(page, 9, 9)
    user.has_points(page, 201)
    user.reload(page)
    user.has_points(page, 201)
    user.sample(page, "Four points")
    user.has_points(page, 4)


def test_a_click_made_before_a_sample_shows_leaves_the_samples_settings_alone(visit):
    page = visit("/?k=9")
    user.has_points(page, 200)
    with user.slow_line(page):
        user.sample(page, "Four points")
        user.tab(page, "How")
    user.says(page, "answer", "Q1 is A, by 2 votes to 0")
    expect(page.get_by_test_id("answer").locator("math").first).to_be_visible()
    slider = page.get_by_role("slider", name="Neighbours")
    expect(slider).to_have_value("2")
    slider.press("ArrowRight")
    user.says(page, "answer", "Q1 is A, by 2 votes to 1")


def test_a_control_can_be_set_to_the_value_that_a_sample_took_from_it(visit):
    page = visit("/?sample=four-points")
    slider = page.get_by_role("slider", name="Neighbours")
    for _ in range(2):
        slider.press("ArrowRight")
        user.says(page, "answer", "by 2 votes to 1")
        user.sample(page, "Four points")
        user.says(page, "answer", "by 2 votes to 0")
        expect(slider).to_have_value("2")
        user.settle(page)


def test_a_scene_file_opens_whole(visit):
    page = visit("/id3?sample=restaurant&step=3")
    user.says(page, "tree", "Step 4 of")
    page.get_by_role("button", name="Share or save").click()
    saved = user.downloaded(page, "Save a scene file")
    other = visit("/id3")
    other.get_by_role("button", name="Share or save").click()
    user.upload(other, saved[:-20], "scene.json", key="scene file")
    user.problem(other, "cut off")
    user.upload(other, saved, "scene.json", key="scene file")
    user.says(other, "tree", "Step 4 of 12")


LEFT_ON_DISK = """() => new Promise((done) => {
    indexedDB.open("work").onsuccess = ({ target }) => {
        const all = target.result.transaction("pieces").objectStore("pieces").getAll();
        all.onsuccess = () => done(JSON.stringify([all.result, localStorage, document.cookie]));
    };
})"""


def test_a_large_table_survives_a_reload_and_a_closed_tab_leaves_nothing_readable(visit, server):
    dice = random.Random(0)
    rows = (f"{sky},{dice.randbytes(50).hex()},{sky}" for sky in ["sunny", "rainy"] * 22_000)
    page = visit("/id3")
    # As on plain HTTP.
    page.context.add_init_script("delete Crypto.prototype.subtle")
    user.upload(page, "\n".join(["Sky,Name,Secret", *rows]), "big.csv")
    expect(page.get_by_role("heading", name="big.csv")).to_be_visible()
    user.tab(page, "Rules")
    user.says(page, "rules", "sunny")
    for _ in range(2):
        user.reload(page)
        user.says(page, "rules", "sunny")

    with page.expect_popup() as opened:
        page.evaluate("open(location)")  # a copy of the tab, as Duplicate makes
    user.says(opened.value, "rules", "sunny")
    user.settle(opened.value)
    opened.value.close()
    user.reload(page)
    user.says(page, "rules", "sunny")

    other = page.context.new_page()
    page.close()
    other.goto(f"{server.url}/id3")
    user.says(other, "node", "Split on Outlook")
    left = other.evaluate(LEFT_ON_DISK)
    texts = [piece[0] for _, piece in json.loads(left)[0]]
    assert len(left) > 2_000_000 and "Secret" not in left
    assert all(base64.urlsafe_b64decode(text)[0] == FERNET for text in texts)


def test_a_table_is_taken_though_its_page_is_left_while_it_is_read(visit):
    page = visit("/id3")
    user.says(page, "node", "Split on Outlook")
    slow_to_read = (
        "A B C D E F G H Class\n" + "a  a a a a a a a yes\nb b b b b b b b no\n" * 200_000
    )
    with page.expect_response(lambda response: "upload_file" in response.url):
        user.upload(page, slow_to_read, "big.txt")
    page.wait_for_function("document.querySelector('[data-test-script-state=running]')")
    user.go_to(page, "Lessons")
    user.plane(page)
    user.go_to(page, "ID3 tree")
    expect(page.get_by_role("heading", name="big.txt")).to_be_visible()


def test_two_visitors_never_see_each_others_data(visit):
    first = visit("/id3")
    user.upload(first, SECRET)
    user.says(first, "rows", "Secret")
    second = visit("/id3")
    user.says(second, "rows", "PlayTennis")
    user.go_to(first, "Nearest neighbours")
    user.click(first, 9, 9)
    user.has_points(first, 201)
    user.go_to(second, "Nearest neighbours")
    user.has_points(second, 200)


def test_points_survive_a_restart_with_clicks_made_meanwhile(visit):
    with Server(sub_path="/class/one") as server:
        page = visit("/?sample=empty&k=7", at=server)
        user.click(page, 2, 2)
        user.has_points(page, 1)
        spot = user.pixel(page, 7, 7)
        server.stop()
        page.mouse.click(*spot)
        server.start()
        user.has_points(page, 2)
        expect(page.get_by_role("slider", name="Neighbours")).to_have_value("7")
        user.click(page, 4, 8)
        user.has_points(page, 3)


@pytest.mark.parametrize("path", ["/id3", "/compare", "/lessons", "/practice"])
def test_a_cold_deep_link(visit, path):
    with Server() as server:
        page = visit(path, at=server)
        expect(page.get_by_role("link", name="Nearest neighbours")).to_be_visible()
        expect(page.locator(".doc").first).to_be_visible()
        assert page.url.startswith(server.url + path)
        page.close()
