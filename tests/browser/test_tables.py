import io

import openpyxl
from playwright.sync_api import expect

from tests.browser import actions as user


def rows_of(content):
    return content.decode("utf-8-sig").splitlines()


def has_rows(page, n):
    expect(page.get_by_test_id("grid")).to_have_attribute("aria-busy", "false")
    expect(page.get_by_test_id("grid")).to_have_attribute("data-rows", str(n))


def test_an_exercise_is_typed_without_a_pause_and_goes_to_the_other_lab(visit):
    page = visit("/")
    user.press(page, "Type")
    user.type_in(page, "Column names", "Age, Loan, Default")
    expect(page.get_by_label("Age, row 1")).to_be_focused()
    page.keyboard.type("25\n$40,000\nNo\n45\n80000\nno")
    page.keyboard.press("Tab")
    page.keyboard.type("60\n100000\nYes\n48\nlots\n7\n")
    user.problem(page, "“7” was not taken as a class")
    user.has_points(page, 3)
    expect(user.grid_cell(page, 1, 2)).to_have_text("No")
    expect(user.grid_cell(page, 3, 2)).to_have_text("needs Loan")
    user.grid_cell(page, 3, 1).click()
    expect(page.get_by_test_id("grid").get_by_role("status")).to_contain_text("lots")

    page.keyboard.press("Control+z")
    has_rows(page, 3)
    user.edit_cell(page, 0, 0, "26", enter=False)
    with page.expect_download() as download:
        user.press(page, "Download CSV")
    assert rows_of(download.value.path().read_bytes())[-3] == "26,$40000,No"

    user.edit_cell(page, 1, 0, "46", enter=False)
    user.press(page, "Send to ID3")
    user.says(page, "node", "Split on Age")
    user.tab(page, "Edit table")
    expect(user.grid_cell(page, 1, 0)).to_have_text("46")
    user.press(page, "Undo the edit")
    user.says(page, "node", "Split on Outlook")


def test_copying_pasting_deleting_and_paging(visit):
    page = visit("/id3?sample=monks-1&panel=table")
    page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    user.grid_cell(page, 0, 4).click()
    user.grid_cell(page, 1, 6).click(modifiers=["Shift"])
    page.keyboard.press("Control+c")
    assert page.evaluate("navigator.clipboard.readText()") == "1\t1\t1\n1\t2\t1"
    user.press(page, "Add a row")
    expect(user.grid_cell(page, 432, 0)).to_be_visible()
    page.keyboard.press("Control+v")
    has_rows(page, 434)
    expect(user.grid_cell(page, 433, 1)).to_have_text("2")
    page.get_by_role("rowheader", name="433", exact=True).click()
    page.keyboard.press("Shift+ArrowDown")
    page.keyboard.press("Delete")
    has_rows(page, 432)
    user.type_in(page, "Go to row", "150")
    expect(page.get_by_label("a1, row 150")).to_be_focused()
    user.edit_cell(page, 149, 0, "new")
    user.reload(page)
    expect(user.grid_cell(page, 149, 0)).to_have_text("new")

    user.upload(page, "a,b\n" + "x,yes\ny,no\n" * 50)
    user.says(page, "node", "Split on a")
    user.tab(page, "Edit table")
    user.press(page, "Add a row")
    page.keyboard.type("z\n")
    expect(page.get_by_role("button", name="Rows 101–101 of 101")).to_be_visible()
    page.keyboard.type("no\n")
    has_rows(page, 101)
    expect(user.grid_cell(page, 100, 1)).to_have_text("no")


def test_each_refusal_has_a_way_on(visit):
    page = visit("/id3")
    book = openpyxl.Workbook()
    book.active.title = "Read me"
    book.active.append(["Fill in the next sheet"])
    for name in ("Sailing", "Rowing"):
        sheet = book.create_sheet(name)
        for row in (["Sky", name], ["sun", "yes"], ["rain", "no"]):
            sheet.append(row)
    book.save(content := io.BytesIO())
    user.upload(page, content.getvalue(), "book.xlsx")
    user.says(page, "node", "Split on Sky")

    user.upload(page, "Tea\nMilk\nHappy\nhot\nyes\nyes\ncold\nyes\nno\nhot\nno\nyes\n")
    user.type_in(page, "Number of columns", "3")
    user.says(page, "node", "Split on Tea")

    page.locator(".st-key-table input[type=file]").evaluate("""(input) => {
        const files = new DataTransfer();
        files.items.add(new File([new Uint8Array(60 * 10 ** 6)], "huge.csv"));
        input.files = files.files;
        input.dispatchEvent(new Event("change", { bubbles: true }));
    }""")
    user.problem(page, "huge.csv is 60.0 MB")


def test_menus_fit_a_phone_and_only_the_button_replaces_the_points(visit):
    page = visit("/?sample=four-points&panel=points", phone=True)
    page.set_viewport_size({"width": 390, "height": 720})
    user.grid_cell(page, 1, 0).tap()
    page.keyboard.type("0.9")  # a cell that is still open must not keep a menu from opening
    user.press(page, "Generate")
    page.get_by_role("slider", name="Noise").press("ArrowRight")
    user.settle(page)
    user.has_points(page, 4)
    user.press(page, "Make these points")
    user.has_points(page, 200)
    user.press(page, "Samples")
    expect(page.get_by_role("button", name="Penguins")).to_be_attached()
    expect(page.get_by_test_id("stPopoverBody")).to_be_in_viewport(ratio=1)
    user.press(page, "Penguins")
    user.has_points(page, 342)


def test_a_replaced_file_is_named_nowhere_and_k_stays(visit):
    page = visit("/?sample=four-points")
    user.upload(page, "x,y,c\n1.5,2,A\n2.5,3,A\n5.5,6,B\n", "first.csv")
    user.has_points(page, 3)
    expect(page.get_by_role("heading", name="first.csv")).to_be_visible()
    user.press(page, "Paste")
    page.get_by_label("Rows from a spreadsheet").fill(
        "1. 1, 2 -> A\n2. 2, 3 -> A\n3. 5, 6 -> B\n4. 7, 8 -> B"
    )
    user.press(page, "Use this table")
    user.has_points(page, 4)
    expect(page.get_by_text("first.csv").filter(visible=True)).to_have_count(0)
    expect(page.get_by_role("slider", name="Neighbours")).to_have_value("2")
    with page.expect_file_chooser():
        page.locator(".st-key-table").get_by_role("button", name="Add files").click()
