import json
import re
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.browser import actions as user

TABLES = next(Path(__file__).parents[1].rglob("markup_is_text.csv")).parent
SAILING = "Sky,Wind,Sail\nsun,weak,yes\nsun,strong,no\nrain,weak,no\nrain,strong,no\nsun,weak,yes\n"


def open_tree(visit, query="", **how):
    page = visit(f"/id3{query}", **how)
    page.locator(".tree[data-testid]").first.wait_for()
    return page


def nodes(page):
    return page.locator(".tree button[data-action=select]")


def node(page, index):
    return nodes(page).and_(page.locator(f'[data-node="{index}"]'))


def test_the_weather_tree_and_a_node(visit):
    page = open_tree(visit)
    expect(nodes(page)).to_have_count(8)
    for figure in ("0.940", "0.247", "0.152", "0.048", "0.029"):
        user.says(page, "node", figure)
    assert page.get_by_test_id("stMain").evaluate("e => e.scrollHeight <= e.clientHeight")
    node(page, 1).click()
    user.says(page, "node", "Outlook = Sunny")
    user.says(page, "node", "0.571")
    expect(page.get_by_test_id("rows").locator("tbody tr:has(td)")).to_have_count(5)
    node(page, 0).click()
    user.press(page, "Working")
    user.says(page, "node-working", "0.246")
    user.choose(page, "Notation", "Entropy(S) (Mitchell)")
    user.says(page, "node-working", "Entropy(S)")


def test_stepping_keeps_nodes_in_place(visit):
    page = open_tree(visit)
    place = node(page, 4).bounding_box()
    user.press(page, "First")
    expect(nodes(page)).to_have_count(1)
    expect(page.get_by_test_id("node")).not_to_contain_text("0.")
    for _ in range(5):
        user.press(page, "Next")
    user.says(page, "tree", "Step 5 of 8")
    assert node(page, 4).bounding_box() == place
    user.press(page, "Back")
    user.says(page, "node", "pure")
    user.press(page, "Play")
    user.says(page, "tree", "Step 8 of 8")
    expect(page.get_by_role("button", name="Play")).to_be_visible()


def test_taking_the_other_side_of_a_tie(visit):
    page = open_tree(visit, "?sample=restaurant")
    nodes(page).and_(page.locator('[aria-label*="Hungry"]')).first.click()
    user.says(page, "node", "tie at 0.252; the leftmost")
    user.press(page, "Price")
    user.says(page, "node", "You chose to split on Price")
    user.says(page, "yours", "ID3's own")
    user.press(page, "Undo")
    user.says(page, "node", "Split on Hungry")


def test_a_depth_limit_can_be_set_and_removed(visit):
    page = open_tree(visit)
    user.unfold(page, "Growing")
    user.type_in(page, "Depth limit", "1")
    expect(nodes(page)).to_have_count(4)
    user.type_in(page, "Depth limit", "")
    expect(nodes(page)).to_have_count(8)


def test_windowing_and_pruning(visit):
    page = open_tree(visit, "?panel=windowing")
    user.says(page, "round", "A window of 4 rows")
    user.press(page, "Last")
    user.says(page, "round", "On all rows")
    expect(page.get_by_test_id("full")).to_be_visible()
    user.sample(page, "Watermelons, for pruning")
    user.says(page, "pruning", "3/7")
    user.press(page, "Last")
    user.says(page, "pruning", "now gets 5 of 7")
    expect(page.get_by_test_id("pruning")).not_to_contain_text("est accuracy")
    user.tab(page, "Test")
    user.says(page, "test", "3 of 7")
    user.unfold(page, "Cross-validation")
    user.says(page, "folds", "By fold")


def test_classifying_a_row_and_a_file(visit):
    page = open_tree(visit)
    user.upload(page, SAILING + "rain,weak,?\n")
    user.says(page, "node", "Split on Sky")
    user.tab(page, "Classify")
    user.says(page, "classified", "no, because Sky = rain")
    user.choose(page, "Sky", "sun")
    user.says(page, "classified", "yes, because Sky = sun and Wind = weak")
    user.upload(page, "wind;SKY\nWeak;Sun\nweak;fog\n", key="id3 rows to classify")
    user.says(page, "answers", "never seen in training: 1")
    lines = user.downloaded(page, "Download the answers").decode("utf-8-sig").splitlines()
    assert lines[1:] == ["Weak,Sun,yes,", "weak,fog,no,Sky"]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "empty"),
        (bytes(range(256)) * 9, "neither text nor a workbook"),
        (b"a\nb\nc\n", "column"),
    ],
)
def test_a_bad_file_leaves_the_table(visit, content, cause):
    page = open_tree(visit)
    user.upload(page, content)
    user.problem(page, cause)
    user.says(page, "node", "Split on Outlook")


def test_every_saved_form_works_through_the_button(visit):
    page = open_tree(visit)
    for name, right in json.loads((TABLES / "expected.json").read_text("utf-8")).items():
        user.upload(page, (TABLES / name).read_bytes(), name)
        if "refused" in right:
            user.problem(page, re.compile(right["refused"], re.IGNORECASE))
        else:
            expect(page.get_by_role("heading", name=name)).to_be_visible()
            user.says(page, "node", f"{max(right['gains']):.3f}")


def test_a_guess_is_shown_and_can_be_overridden(visit):
    page = open_tree(visit)
    user.upload(page, (TABLES / "day_column.csv").read_bytes())
    expect(page.locator(".notice")).to_contain_text("Day")
    user.press(page, "Change")
    user.choose(page, "Columns in use", "Day")
    user.says(page, "node", "Split on Day")


def test_paste_type_and_edit(visit):
    page = open_tree(visit)
    user.press(page, "Paste")
    page.get_by_role("textbox", name="Rows from").fill(SAILING.replace(",", "\t"))
    user.press(page, "Use this table")
    user.says(page, "node", "Split on Sky")
    user.tab(page, "Edit table")
    for row in (1, 2, 3):
        user.edit_cell(page, row, 2, "yes")
    expect(nodes(page)).to_have_count(1)
    user.press(page, "Undo")
    expect(user.grid_cell(page, 3, 2)).to_have_text("no")
    expect(user.grid_cell(page, 2, 2)).to_have_text("yes")
    user.press(page, "Type")
    user.type_in(page, "Column names", "Tea, Happy")
    expect(page.get_by_label("Tea, row 1")).to_be_focused()
    page.keyboard.type("hot\nyes\ncold\nno\n")
    expect(nodes(page)).to_have_count(3)


@pytest.mark.parametrize(
    ("name", "typed"),
    [
        ("markup_is_text.csv", ["<b>Note</b>", "%{y}", "<a href='x'>go</a>", "a >= b"]),
        ("none_is_a_value.csv", ["Cover", "None", "NA", "<=50K"]),
    ],
)
def test_users_text_stays_text(visit, name, typed):
    page = open_tree(visit)
    requests = []
    page.on("request", lambda request: requests.append(request.url))
    user.upload(page, (TABLES / name).read_bytes(), "![x](x) **name**.csv")
    expect(page.get_by_role("heading", name="![x](x) **name**.csv")).to_be_visible()
    for words in typed:
        expect(page.locator(".tree svg text", has_text=words).first).to_be_attached()
        expect(page.locator(f'.tree button[title*="{words}"]').first).to_be_attached()
    user.tab(page, "Rules")
    for words in typed:
        user.says(page, "rules", words)
    user.tab(page, "Classify")
    expect(page.get_by_test_id("stWidgetLabel").filter(has_text=typed[0])).to_have_text(typed[0])
    assert page.locator(".st-key-stage :is(a, img, b, .katex)").count() == 0
    assert all("/static/" in url or "/_stcore/" in url for url in requests)


def test_a_deep_tree_unfolds_and_leads_back_to_the_root(visit):
    page = open_tree(visit)
    user.upload(page, "x,class\n" + "".join(f"{n}.5,{'ab'[n % 2]}\n" for n in range(300)))
    unfold = page.locator('.tree button[aria-label^="Unfold"]')
    for _ in range(8):
        index = unfold.get_attribute("data-node")
        unfold.click()
        expect(unfold).not_to_have_attribute("data-node", index)
    nodes(page).last.click()
    expect(page.get_by_role("button", name="Root", exact=True)).to_be_visible()
    user.press(page, "Root")
    user.says(page, "node", "The root")


def test_exports(visit):
    page = open_tree(visit, "?panel=export")
    assert user.downloaded(page, "Download PNG").startswith(b"\x89PNG")
    assert b"Outlook" in user.downloaded(page, "Picture (SVG)")
    assert b"<math" in user.downloaded(page, "printable HTML")
