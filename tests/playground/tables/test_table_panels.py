import io

import openpyxl
import pytest

from playground.id3 import scene as id3_scene
from playground.knn import scene as knn_scene
from playground.tables.edits import blank_table, from_grid
from tests.playground.panels.test_pages import opened, through_every_panel, upload, words

PAGES = ["knn", "id3"]
PRICES = "Rooms,Price\n" + "".join(f"{n}.5,{100 + 7.3 * n:.1f}\n" for n in range(12))


def data_of(app, page):
    return app.session_state["visit"].workspace.history(page).now.data


def press(app, label):
    return next(button for button in app.button if button.label == label).click().run()


@pytest.mark.parametrize(("page", "model"), [("knn", knn_scene), ("id3", id3_scene)])
@pytest.mark.parametrize("rows", [[], [["1", "2", ""]]])
def test_a_table_that_is_still_being_typed_leaves_every_panel_standing(page, model, rows):
    app = opened(page)
    history = app.session_state["visit"].workspace.history(page)
    history.load(history.now.with_table("Typed", blank_table("a, b, c").with_rows(0, rows)))
    for fold in ("Columns and reading", "Growing", "Share or save"):
        app.session_state[f"open {fold}"] = True
    through_every_panel(app, page, model)


@pytest.mark.parametrize("page", PAGES)
def test_one_click_makes_a_numeric_target_classes_and_another_a_number_again(page):
    app = upload(opened(page), PRICES)
    assert "predicted as a number" in words(app)
    assert data_of(press(app, "Make it classes"), page).schema.target.kind == "category"
    assert data_of(press(app, "Predict a number"), page).schema.target.kind == "number"


@pytest.mark.parametrize("page", PAGES)
@pytest.mark.parametrize(
    ("content", "label", "columns", "n_rows"),
    [
        ("x 1 2 3 4 5 6\ny 2.5 3 1 5 7 2\nc A A B B A B", "Read it sideways", ["x", "y"], 6),
        ("Age,Sex,Yes,No\nyoung,m,3,2\nold,f,1,7\nold,m,4,4", "Read as counts", ["Age", "Sex"], 21),
        (
            "Tea\nMilk\nGo\nhot\nyes\nyes\ncold\nyes\nno\nhot\nno\nyes",
            "Use 3 columns",
            ["Tea", "Milk"],
            3,
        ),
    ],
    ids=["sideways", "counts", "width"],
)
def test_another_reading_is_one_click_away(page, content, label, columns, n_rows):
    table = data_of(press(upload(opened(page), content), label), page).table()
    assert (list(table.X), len(table.y)) == (columns, n_rows)


def test_another_sheet_can_be_chosen_after_a_refusal_and_after_an_edit():
    book = openpyxl.Workbook()
    book.active.append(["Fill in the next sheet"])
    for name in ("Sailing", "Rowing"):
        sheet = book.create_sheet(name)
        for row in (["Sky", name], ["sun", "yes"], ["rain", "no"]):
            sheet.append(row)
    book.save(content := io.BytesIO())
    app = opened("id3")
    app.file_uploader(key="table").set_value(("b.xlsx", content.getvalue(), "text/csv")).run()
    history = app.session_state["visit"].workspace.id3
    history.edit(history.now.with_data(history.now.data.with_rows(0, [["fog", "no"]])))

    def choose(key, sheet):
        app.session_state["open Columns and reading"] = True
        app.run().session_state["open Columns and reading"] = True
        app.selectbox(key=key).select(sheet).run()

    choose("read sheet", "Sheet")
    assert "another sheet" in app.session_state["visit"].problem
    assert history.now.data.cells.rows(0, 1) == [["fog", "no"]]
    choose("read sheet", "Rowing")
    assert history.now.data.schema.target.name == "Rowing"


@pytest.mark.parametrize(("complete", "said"), [(0, "1 of the 1 row"), (29, "10 of the 30 rows")])
def test_rows_without_a_class_that_are_not_queries_are_counted(complete, said):
    asked = "".join(f"{n}.5,1.5,\n" for n in range(complete))
    app = upload(opened(), f"x,y,c\n0.25,1.5,near\n30.25,2.5,far\n{asked}3.5,,\n")
    assert f"Not on the plane: {said}" in words(app)


LEGS = "Legs,Mass,Flies\n" + "".join(f"{2 + n % 2 * 2},{n}.5,{'yn'[n % 2]}\n" for n in range(8))


@pytest.mark.parametrize(
    ("page", "other", "kind"), [("id3", "knn", "category"), ("knn", "id3", "number")]
)
def test_whole_numbers_keep_their_kind_on_the_way_to_the_other_lab_and_back(page, other, kind):
    app = upload(opened(page), LEGS)
    space, schema = app.session_state["visit"].workspace, data_of(app, page).schema
    assert schema["Legs"].kind == kind
    for here, there in ((page, other), (other, page)):
        space.history(here).set(panel="table" if here == "id3" else "points")
        press(app.switch_page(f"pages/{here}.py").run(), f"Send to {there.upper()}")
        assert data_of(app, there).schema == schema
        assert ("read as categories" in words(app)) == (kind == "category")


def test_the_offer_to_read_numbers_follows_a_renamed_column():
    app = upload(opened("id3"), LEGS)
    history = app.session_state["visit"].workspace.id3
    history.edit(from_grid(history.now, {"does": "rename", "column": 0, "text": "Feet"}))
    assert data_of(press(app.run(), "Read as numbers"), "id3").schema["Feet"].kind == "number"


@pytest.mark.parametrize("page", PAGES)
def test_the_box_for_a_refused_workbook_lists_its_sheets(page):
    book = openpyxl.Workbook()
    book.active.title = "Blank form"
    sheets = {
        book.active: [["Sky", "Wind", "Class"], ["sun", "low"], ["rain", "high"]],
        book.create_sheet("Notes"): [["Fill in the form"]],
        book.create_sheet("Filled in"): [["Sky", "Go"], ["sun", "yes"], ["rain", "no"]],
    }
    for sheet, rows in sheets.items():
        for row in rows:
            sheet.append(row)
    book.save(content := io.BytesIO())
    app = opened(page)
    before = data_of(app, page)
    app.file_uploader(key="table").set_value(("b.xlsx", content.getvalue(), "text/csv")).run()
    assert app.selectbox(key="asked sheet").options == ["Blank form", "Notes", "Filled in"]

    app.selectbox(key="asked sheet").select("Notes").run()
    assert "In the sheet “Notes”" in app.session_state["visit"].problem
    assert data_of(app, page) is before
    app.selectbox(key="asked sheet").select("Filled in").run()
    assert list(data_of(app, page).table().y) == ["yes", "no"]
    assert "was not loaded" not in words(app)
