"""Methods, pruning and the tree in use, as a visitor meets them; and the solution on paper."""

import io

import pytest
from playwright.sync_api import expect
from pypdf import PdfReader

from mlcore import read_table
from playground.id3.exports import EXPORTS, Subject
from playground.id3.lab import ID3Lab
from tests.browser import actions as user
from tests.playground.id3.tables import GOLF


def test_from_a_method_through_pruning_to_the_export(visit):
    page = visit("/id3")
    user.says(page, "node", "Split on Outlook")
    user.upload(page, GOLF)
    user.choose(page, "Method", "C4.5")
    user.says(page, "node", "at least the average gain")
    expect(page.get_by_text("In use: C4.5 tree after pessimistic pruning.")).to_be_visible()
    user.choose(page, "Method", "CART")
    user.says(page, "node", "ΔGini(outlook, T) = 0.102")
    user.unfold(page, "Every grouping")
    user.says(page, "tried", "Groups of outlook")
    user.settle(page)
    page.get_by_role("combobox", name="Use this grouping").scroll_into_view_if_needed()
    user.choose(page, "Use this grouping", "{sunny} | {overcast, rainy}")
    user.says(page, "node", "You chose to split on outlook as {sunny} | {overcast, rainy}")
    user.press(page, "Undo")
    user.says(page, "node", "ΔGini(outlook, T) = 0.102")

    user.tab(page, "Prune")
    user.choose(page, "Pruning", "Cost-complexity")
    user.says(page, "sequence", "Cross-validated error")
    user.type_in(page, "Alpha", "0.5")
    user.press(page, "Last")
    user.says(page, "pruning", "The tree now has 1 leaf")
    user.press(page, "Use the pruned tree")
    user.tab(page, "Rules")
    user.says(page, "rules", "a single leaf")
    user.reload(page)
    user.tab(page, "Export")
    printed = user.downloaded(page, "J48").decode()
    assert "CART tree after cost-complexity pruning" in printed and ": yes (14.0/5.0)" in printed
    user.press(page, "Use it unpruned")
    user.tab(page, "Rules")
    user.says(page, "rules", "outlook in {sunny, rainy}")


def test_the_rules_lead_on_to_the_rest(visit):
    page = visit("/id3?sample=tic-tac-toe&panel=rules")
    expect(page.get_by_text("Rules 1 to 50 of")).to_be_visible()
    first = page.get_by_test_id("rules").locator("tbody tr").first.inner_text()
    page.get_by_role("button", name="Next page").click()
    expect(page.get_by_text("Rules 51 to 100 of")).to_be_visible()
    expect(page.get_by_test_id("rules").locator("tbody tr").first).not_to_have_text(first)


WIDE = [f"attribute{letter}" for letter in "ABCDEFGHIJKLMNOP"]
BRANCHES = [f"town{n:02}" for n in range(24)]
LONG_WORD = "w" * 150 + "end"


def awkward_table():
    """17 columns, as the zoo has; a root with 24 branches; and a word longer than a line."""
    lines = [",".join([*WIDE, "kind"])]
    for n in range(48):
        cells = [BRANCHES[n // 2], *(["TRUE", "FALSE"][n >> c % 5 & 1] for c in range(14))]
        lines.append(",".join([*cells, LONG_WORD if n % 9 else "short", f"kind{n // 2 % 7}"]))
    return read_table("\n".join(lines).encode())


@pytest.mark.parametrize("paper", ["A4", "Letter"])
def test_the_worked_solution_prints_whole(browser, paper):
    lab = ID3Lab.of(awkward_table())
    assert lab.tree.root_.n_children == len(BRANCHES)
    page = browser.new_page()
    page.set_content(EXPORTS["html"].text(Subject.of(lab)))
    sheets = PdfReader(io.BytesIO(page.pdf(format=paper))).pages
    page.close()
    pieces = []

    def note(text, matrix, text_matrix, font, size):
        if text.strip():
            pieces.append((text, abs(size * matrix[0] * text_matrix[0])))

    printed = " ".join(sheet.extract_text(visitor_text=note) for sheet in sheets)
    picture, rest = printed.split("The tree asks about")
    rows = "".join(rest.split("T is the set of rows")[0].split())
    assert [name for name in BRANCHES if name not in picture] == []
    assert [name for name in [*WIDE, "kind"] if name not in rows] == []
    assert (rows.count("end"), rows.count("kind6")) == (42, 6)
    assert min(size for text, size in pieces if "town" in text) >= 6
    # A page that is too wide is shrunk to fit, and its text with it.
    assert min(size for text, size in pieces if "The tree asks" in text) > 10


def test_the_candidates_of_c45_fit_the_narrowest_phone(visit):
    page = visit("/id3?method=c45&sample=weather", phone=True)
    page.set_viewport_size({"width": 320, "height": 720})
    grid = page.locator(".candidates .grid")
    expect(grid).to_contain_text("Temperature (dropped)")
    assert grid.evaluate("grid => grid.scrollWidth - grid.clientWidth") == 0
