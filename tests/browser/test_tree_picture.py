"""The tree's picture: previews, travelling dots, and what stays put in a big tree."""

import pytest
from playwright.sync_api import expect

from tests.browser import actions as user
from tests.browser.test_tree import node, nodes, open_tree

COUNT_JOURNEYS = """() => {
    window.journeys = 0;
    const animate = SVGElement.prototype.animate;
    SVGElement.prototype.animate = function (...how) {
        journeys++;
        return animate.apply(this, how);
    };
}"""
COUNT_MESSAGES = """() => {
    window.messages = 0;
    const send = WebSocket.prototype.send;
    WebSocket.prototype.send = function (message) {
        messages++;
        send.call(this, message);
    };
}"""
SMALLEST_TEXT = """() => Math.min(...[...document.querySelectorAll(".tree svg text")].map(
    (text) => parseFloat(getComputedStyle(text).fontSize) * text.getScreenCTM().a))"""


def row(page, number):
    return page.get_by_test_id("rows").locator(
        "tr:has(td)", has=page.locator(f"th:text-is('{number}')")
    )


def lit_nodes(page):
    return page.locator(".tree .lit").evaluate_all("all => all.map(node => +node.dataset.node)")


def place(locator):
    box = locator.bounding_box()
    return pytest.approx((box["x"] + box["width"] / 2, box["y"]), abs=2)


def in_box(page, locator):
    box, inner = page.locator(".tree .box").bounding_box(), locator.bounding_box()
    return all(
        box[at] <= inner[at] and inner[at] + inner[size] <= box[at] + box[size]
        for at, size in (("x", "width"), ("y", "height"))
    )


def test_a_candidate_is_previewed_without_the_server_and_taken_by_a_click(visit):
    page = open_tree(visit)
    user.settle(page)
    page.evaluate(COUNT_MESSAGES)
    row(page, 5).hover()
    assert lit_nodes(page) == [0, 5, 6]
    page.get_by_role("button", name="Humidity", exact=True).hover()
    user.says(page, "preview", "Entropy after: 0.788")
    expect(page.locator("th.group")).to_have_text(["Humidity = High", "Humidity = Normal"])
    page.keyboard.press("Tab")
    page.get_by_role("button", name="Wind", exact=True).focus()
    user.says(page, "preview", "Entropy after: 0.892")
    assert page.evaluate("messages") == 0

    user.press(page, "Humidity")
    user.says(page, "node", "You chose to split on Humidity")
    assert page.evaluate("messages") > 0
    expect(page.get_by_test_id("preview")).to_be_hidden()
    user.press(page, "Undo my choice here")
    user.says(page, "node", "Split on Outlook")
    user.press(page, "Make it a leaf")
    expect(nodes(page)).to_have_count(1)


def test_dots_travel_on_a_step_and_the_code_and_working_follow(visit):
    page = open_tree(visit, "?step=-1&code=true")
    expect(page.locator("pre.code mark")).to_contain_text("def id3")
    page.evaluate(COUNT_JOURNEYS)
    user.press(page, "Next")
    page.wait_for_function("journeys === 14")
    user.says(page, "code", "Outlook: 0.247")
    page.emulate_media(reduced_motion="reduce")
    user.press(page, "Next")
    expect(nodes(page)).to_have_count(6)
    assert page.evaluate("journeys") == 14
    user.press(page, "Next")
    expect(page.locator("pre.code mark")).to_contain_text(["len(counts) == 1"])
    user.press(page, "Code")
    user.press(page, "Last")
    user.press(page, "Working")
    expect(page.get_by_test_id("node-working").locator(".formula").last).to_be_in_viewport(ratio=1)
    tree, working = (page.get_by_test_id(name).bounding_box() for name in ("tree", "node-working"))
    assert working["x"] >= tree["x"] + tree["width"]


def test_reveal_goes_one_step_at_a_time(visit):
    page = open_tree(visit, "?sample=temperatures&hide=answers")
    expect(nodes(page)).to_have_count(1)
    assert "0.459" not in page.content()
    user.press(page, "Reveal")
    user.says(page, "question", "0.459")
    expect(nodes(page)).to_have_count(3)
    user.press(page, "Reveal all")
    expect(nodes(page)).to_have_count(5)
    user.says(page, "node", "Split on")


def test_what_is_pressed_stays_put(visit):
    page = open_tree(visit, "?sample=tic-tac-toe")
    for _ in range(3):
        unfold = page.locator('.tree button[aria-label^="Unfold"]').last
        index = int(unfold.get_attribute("data-node"))
        unfold.click()
        expect(node(page, index + 1)).to_be_attached()
        assert in_box(page, node(page, index)) and in_box(page, node(page, index + 1))
    before = place(node(page, index))
    for button in ("Zoom in", "Zoom in", "Zoom out"):
        user.press(page, button)
        assert place(node(page, index)).expected == before
    page.locator(f'.tree [data-action=toggle][data-node="{index}"]').press("Enter")
    expect(node(page, index + 1)).to_have_count(0)
    assert place(node(page, index)).expected == before


def test_deep_nodes_and_many_branches_can_be_reached(visit):
    page = open_tree(visit)
    user.upload(page, "v,class\n" + "".join(f"v{n // 2},{'ab'[n // 2 % 2]}\n" for n in range(180)))
    user.press(page, "Show 50 more branches")
    user.press(page, "Show 10 more branches")
    node(page, 90).click()
    user.says(page, "node", "v = v89")

    user.upload(page, "x,class\n" + "".join(f"{60 - n}.5,{'ab'[n % 2]}\n" for n in range(60)))
    for index in range(2, 26, 2):
        node(page, index).press("Enter")
        expect(node(page, index)).to_have_attribute("aria-pressed", "true")
        expect(node(page, index)).to_be_focused()
        if not node(page, index + 2).count():
            page.locator(f'.tree [data-action=toggle][data-node="{index}"]').press("Enter")
    user.tab(page, "Classify")
    user.says(page, "tree", "52 levels above")
    user.press(page, "Go up")
    user.says(page, "tree", "48 levels above")


def test_a_clicker_steps_through_a_tree_that_fills_the_screen(visit):
    page = open_tree(visit, "?sample=restaurant&present=true")
    page.set_viewport_size({"width": 1920, "height": 1080})
    page.wait_for_function(f"({SMALLEST_TEXT})() >= 24")
    assert all(in_box(page, each) for each in nodes(page).all())
    for status in ("The start", "Step 1 of 12"):
        page.keyboard.press("PageDown")
        user.says(page, "tree", status)
    user.says(page, "node", "Split on Patrons")
