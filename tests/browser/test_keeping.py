import base64
import json
import random

import pytest
from playwright.sync_api import expect

from benchmarks.harness import Server
from tests.browser import actions as user
from tests.browser.line import Line, folder_served

FERNET = 0x80  # the first byte of what it has encrypted
SECRET = "Sky,Secret\nsun,yes\nrain,no\n"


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


def test_work_that_a_link_or_a_lesson_covers_is_offered_back(visit, server):
    page = visit("/?sample=empty")
    user.click(page, 2, 2)
    page.goto(f"{server.url}/?sample=four-points")  # before the click is answered
    user.has_points(page, 4)
    user.reload(page)
    user.settle(page)
    expect(page).to_have_url(f"{server.url}/?sample=four-points")
    page.go_back()
    user.press(page, "Bring it back")
    user.has_points(page, 1)

    user.go_to(page, "Lessons")
    user.press(page, "Skip, and show me")
    page.get_by_test_id("explanation").wait_for()
    user.reload(page)
    page.get_by_test_id("explanation").wait_for()
    user.press(page, "Open in the lab")
    page.get_by_test_id("answer").wait_for()
    user.reload(page)
    page.get_by_test_id("answer").wait_for()
    user.press(page, "Undo")
    user.has_points(page, 1)


def test_each_frame_of_a_course_page_keeps_its_own_work(visit, server, tmp_path):
    app = f"{server.url}/?sample=four-points&embed=true"
    frame = '<iframe src="{}" width="1300" height="700"></iframe>'.format
    (tmp_path / "wrapper.html").write_text(frame(app))
    (tmp_path / "course.html").write_text(frame("wrapper.html") * 2)
    (tmp_path / "other.html").write_text(frame("other-wrapper.html"))
    (tmp_path / "other-wrapper.html").write_text(frame(app.replace("four-points", "empty")))

    def plane(place):
        outer = page.locator("iframe").nth(place).content_frame
        return outer.locator("iframe").content_frame.get_by_test_id("plane")

    def have(*points):
        for place, n in enumerate(points):
            expect(plane(place)).to_have_attribute("data-points", str(n))

    with folder_served(tmp_path) as course:
        page = visit("/course.html", at=course, also=server)
        for place, down in ((0, 90), (1, 90), (1, 130)):
            plane(place).click(position={"x": 20, "y": down})
        page.reload()
        have(5, 6)
        page.goto(f"{course.url}/other.html")
        have(0)
        page.go_back()
        have(5, 6)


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


def leave_own_tree(page):
    user.upload(page, SECRET)
    user.says(page, "node", "Split on Sky")
    user.go_to(page, "Nearest neighbours")
    user.click(page, 9, 9)
    user.has_points(page, 201)
    user.settle(page)


def test_back_counts_before_a_reload_is_answered(visit, server):
    page = visit("/id3")
    leave_own_tree(page)
    page.add_init_script("if (location.pathname === '/') window.heldAnswers = []")
    page.reload()
    page.wait_for_function("heldAnswers.length")
    page.evaluate("""() => {
        addEventListener("popstate", () => {
            const held = heldAnswers;
            window.heldAnswers = null;
            for (const { target, data } of held)
                target.dispatchEvent(new MessageEvent("message", { data }));
        });
        history.back();
    }""")
    user.says(page, "node", "Split on Sky")
    expect(page).to_have_url(f"{server.url}/id3")


@pytest.mark.parametrize("restart", [False, True])
def test_back_counts_while_the_line_is_down(visit, restart):
    with Server() as server, Line(server) as line:
        page = visit("/id3", at=line)
        leave_own_tree(page)
        line.cut()
        expect(page.get_by_text("The connection is down")).to_be_visible()
        user.click(page, 1, 9)
        page.go_back()
        if restart:
            server.stop()
            server.start()
        line.mend()
        user.reconnects(page)
        user.says(page, "node", "Split on Sky")
        expect(page).to_have_url(f"{line.url}/id3")
        user.go_to(page, "Nearest neighbours")
        user.has_points(page, 202)
        page.close()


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
    page.get_by_role("button", name="Samples").click()
    page.get_by_role("button", name="Four points").wait_for()
    with user.slow_line(page):
        user.press(page, "Four points")
        page.keyboard.press("Escape")
        user.unfold(page, "Picture")
    user.says(page, "answer", "Q1 is A, by 2 votes to 0")
    expect(page.get_by_text("Snap to grid")).to_be_visible()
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


def test_work_survives_a_restart_with_clicks_made_meanwhile(visit):
    with Server(sub_path="/class/one") as server:
        page = visit("/?sample=empty&k=6", at=server)
        user.click(page, 2, 2)
        slider, down = page.get_by_role("slider", name="Neighbours"), "The connection is down"
        slider.press("ArrowRight")
        page.get_by_role("button", name="Paste").click()
        page.get_by_role("textbox", name="Rows from").fill("x,y,class\n1.5,1,a\n2.5,2,b")
        user.settle(page)
        server.stop()
        expect(page.locator(".plane").get_by_role("status")).to_contain_text(down)
        server.start()
        user.reconnects(page)
        user.press(page, "Use this table")
        user.has_points(page, 2)

        user.press(page, "Undo")
        user.has_points(page, 1)
        spot = user.pixel(page, 7, 7)
        server.stop()
        expect(page.get_by_text(down)).to_be_visible()
        page.mouse.click(*spot)
        server.start()
        user.reconnects(page)
        user.has_points(page, 2)
        expect(page.get_by_text(down)).to_be_hidden()
        expect(slider).to_have_value("7")
        slider.press("ArrowRight")
        user.reload(page)
        expect(slider).to_have_value("8")
        page.close()


@pytest.mark.parametrize("path", ["/id3", "/compare", "/lessons", "/practice"])
def test_a_cold_deep_link(visit, path):
    with Server() as server:
        page = visit(path, at=server)
        expect(page.get_by_role("link", name="Nearest neighbours")).to_be_visible()
        expect(page.locator(".doc").first).to_be_visible()
        assert page.url.startswith(server.url + path)
        page.close()


def test_edits_on_their_way_do_not_blank_the_page_that_a_button_leads_to(visit, server):
    with Line(server) as line:
        page = visit("/?sample=four-points&panel=points", at=line)
        expect(user.grid_cell(page, 0, 0)).to_be_visible()
        line.delay = 0.2
        user.edit_cell(page, 0, 0, "26")
        user.edit_cell(page, 1, 0, "46", enter=False)
        user.press(page, "Send to ID3")
        expect(page.get_by_test_id("node")).to_be_visible()
        user.tab(page, "Edit table")
        expect(user.grid_cell(page, 0, 0)).to_have_text("26")
        expect(user.grid_cell(page, 1, 0)).to_have_text("46")
