import html
import json
import re
from pathlib import Path
from typing import get_args

import pytest
from streamlit.testing.v1 import AppTest

from mlcore import InputError
from mlcore.data.samples import TABLES
from playground.id3 import scene as id3_scene
from playground.id3.lab import ID3Lab
from playground.knn import scene as knn_scene
from playground.knn.samples import SAMPLES
from playground.tables.edits import with_attributes

APP = str(Path(__file__).parents[3] / "app.py")


def opened(page="knn", **link):
    app = AppTest.from_file(APP, default_timeout=60).switch_page(f"pages/{page}.py")
    app.query_params.update(link)
    return app.run()


def words(app):
    """All the text that the page shows."""
    assert not app.exception
    messages = [json.loads(view.proto.bytes) for view in app.get("bidi_component")]
    parts = [message["body"] for message in messages if message["kind"] == "text"]
    parts += [message["body"]["table"] for message in messages if message["kind"] == "rows"]
    for body in (message["body"] for message in messages if message["kind"] == "node"):
        parts += [body[part] or "" for part in ("verdict", "table", "working")]
        parts += [candidate.get("working") or "" for candidate in body["candidates"]]
    parts += [element.proto.body for element in app.main.get("html")]
    return " ".join(html.unescape(re.sub("<[^>]+>", " ", " ".join(parts))).split())


def refusals(app):
    """The reasons that stand in place of a panel."""
    notices = " ".join(element.proto.body for element in app.main.get("html"))
    return re.findall('<p class="notice refusal">(.*?)</p>', notices)


def through_every_panel(app, part, model):
    """What each panel says, and what it refuses."""
    shown = {}
    for panel in get_args(model.Panel):
        app.session_state["visit"].workspace.history(part).set(panel=panel)
        shown[panel] = words(app.run()), refusals(app)
        assert app.session_state["visit"].problem is None
    return shown


@pytest.mark.parametrize("link", [{"present": "true"}, {"hide": "controls"}], ids=str)
@pytest.mark.parametrize(("part", "model"), [("knn", knn_scene), ("id3", id3_scene)])
def test_no_panel_shows_a_setting_while_the_controls_are_hidden(part, model, link):
    app, shown = opened(part, **link), {}
    kinds = ("slider", "selectbox", "radio", "toggle", "number_input")
    # The row to classify is a query, which stays, and the grid's panel is for editing.
    for panel in set(get_args(model.Panel)) - {"classify", "table", "points"}:
        app.session_state["visit"].workspace.history(part).set(panel=panel)
        assert words(app.run())
        shown[panel] = [widget.label for kind in kinds for widget in app.main.get(kind)]
    assert {panel: labels for panel, labels in shown.items() if labels} == {}


def assert_all_are_filled(shown):
    assert {panel: refused for panel, (_, refused) in shown.items() if refused} == {}
    assert len({said for said, _ in shown.values()}) == len(shown)


def upload(app, content):
    return app.file_uploader(key="table").set_value(("t.csv", content.encode(), "text/csv")).run()


@pytest.mark.parametrize("sample", SAMPLES)
def test_every_panel_of_every_plane(sample):
    app = opened(sample=sample, test_percent="20", mark_errors="true")
    shown = through_every_panel(app, "knn", knn_scene)
    if sample != "empty":
        assert_all_are_filled(shown)
    assert_compared(app)


def assert_compared(app):
    """Compare takes a plane of numbers, and says so of any other table."""
    scene = app.session_state["visit"].workspace.knn.now
    assert words(app.switch_page("pages/compare.py").run())
    assert len(refusals(app)) == (not scene.has_numeric_axes)


@pytest.mark.parametrize("sample", TABLES)
def test_every_panel_of_every_table(sample):
    app = opened("id3", sample=sample, working="true")
    shown = through_every_panel(app, "id3", id3_scene)
    if TABLES[sample].read().predicts_numbers:
        [reason] = shown.pop("windowing")[1]
        assert "needs classes" in reason
    assert_all_are_filled(shown)


def test_a_panel_that_is_refused_is_noticed(monkeypatch):
    def refuse(*anything, **settings):
        raise InputError("No tree today.")

    app = opened("id3")
    monkeypatch.setattr(ID3Lab, "tree", property(refuse))
    with pytest.raises(AssertionError, match="No tree today"):
        assert_all_are_filled(through_every_panel(app, "id3", id3_scene))


AWKWARD = [
    "a,class\n1.5,x",
    "a,class\n1.5,x\n2.5,y",
    "a,b,class\n1.5,1,x\n1.5,1,y\n1.5,1,x",
    "a,b,class\n1.5,,x\n,2.5,y",
    "class,_index,kind\n1.5,2.5,x\n2.5,1e9,y\n1e-9,3,?",
    "a,b,class\n" + "".join(f"{n}.5,{n % 3},c{n}\n" for n in range(40)),
]


@pytest.mark.parametrize("content", AWKWARD, ids=range(len(AWKWARD)))
def test_awkward_tables_give_no_traceback_anywhere(content):
    app = upload(opened(), content)
    assert app.session_state["visit"].workspace.knn.now.title == "t.csv"
    assert through_every_panel(app, "knn", knn_scene)["answer"][1] == []
    assert_compared(app)
    upload(app.switch_page("pages/id3.py").run(), content)
    shown = through_every_panel(app, "id3", id3_scene)
    assert "t.csv" in shown["tree"][0]
    assert [shown[panel][1] for panel in ("tree", "table", "rules", "export")] == [[]] * 4


@pytest.mark.parametrize(
    ("link", "figures"),
    [
        ({"sample": "weather", "selected": "1"}, ["0.971", "0.571", "0.020"]),
        ({"sample": "weather", "working": "true"}, ["0.247", "0.246", "0.152", "0.151"]),
        ({"sample": "weather-day", "criterion": "gain_ratio"}, ["Split on Day", "0.247", "0.156"]),
        ({"sample": "restaurant"}, ["Patrons 0.459 0.541", "Type 1.000 0.000"]),
        ({"sample": "loan"}, ["0.971", "0.083", "0.324", "0.420", "0.363"]),
        ({"sample": "watermelon"}, ["0.998", "纹理 0.617 0.381"]),
        ({"sample": "temperatures"}, ["54", "0.459"]),
        ({"sample": "titanic"}, ["best accuracy possible", "1 ×118"]),
    ],
)
def test_the_textbooks_figures_can_be_read_off_the_page(link, figures):
    shown = words(opened("id3", **link))
    assert [figure for figure in figures if figure not in shown] == []


def test_controls_change_the_answer_and_survive_other_pages():
    app = opened(sample="three-features")
    assert "Q1 is Green" in words(app)
    app.slider(key="knn.k").set_value(3).run()
    app.switch_page("pages/id3.py").run().switch_page("pages/knn.py").run()
    assert "Q1 is Red, by 2 votes to 1" in words(app)


def test_an_empty_plane_says_what_to_do():
    assert "Click on the plane" in words(opened(sample="empty"))


def test_a_second_file_says_why_it_scores_badly():
    app = opened("id3", panel="test")
    app.selectbox(key="id3.held_out").select("file").run()
    rows = (
        "Outlook,Temperature,Humidity,Wind,PlayTennis\nFoggy,Hot,High,Weak,N\nRain,Hot,High,Weak,"
    )
    shown = words(
        app.file_uploader(key="id3 test file").set_value(("t", rows.encode(), "text/csv")).run()
    )
    for sentence in (
        "0 of 1",
        "no PlayTennis: 1",
        "has the class N",
        "never seen in training: 1 row",
    ):
        assert sentence in shown


def test_a_typo_among_numbers_is_named():
    app = upload(opened("id3"), "Heat,Go\n4o,no\n48,no\n60,yes\n72,yes\n80,yes\n90,no")
    assert "“4o” in row 1 of Heat is not a number" in words(app)


def test_a_column_left_out_stays_out_under_another_class():
    app = upload(opened("id3"), "Sky,a,b,c\nwet,p,x,y\nwet,q,z,n\ndry,q,x,n")
    tree = app.session_state["visit"].workspace.id3
    tree.edit(tree.now.with_data(with_attributes(tree.now.data, ["a", "b"])))
    app.run().selectbox(key="class target").select("a").run()
    assert list(app.session_state["visit"].workspace.id3_lab().table.X) == ["b", "c"]
    assert tree.now.data.schema.having("unused") == ("Sky",)


def test_the_class_column_can_be_chosen():
    app = opened("id3")
    app.selectbox(key="class target").select("Outlook").run()
    assert "Split on PlayTennis" in words(app)


@pytest.mark.parametrize(
    ("content", "widget", "topic", "value", "shown"),
    [
        ("Price,Go\n£1,y\n£2,n", "selectbox", "encoding", "cp1252", "Â£1"),
        ("a;b,c\nx;p,y\nz;q,n", "selectbox", "separator", ";", "Row a b,c"),
        ("Sky,Go\nwet,y\ndry,n", "selectbox", "header", False, "Column 1"),
        ("Sky,Go\nwet,y\nWet,n\ndry,n", "toggle", "merge_spellings", False, "2 Wet n"),
        ("a,Go\n1,y\n1,y\n2,n\n2,n", "multiselect", "numeric", ["a"], "a at 1.5"),
        ("a,Go,Freq\nx,y,2\nz,n,3", "multiselect", "columns", ["a", "Freq"], "Row a Freq Go"),
    ],
)
def test_each_guess_can_be_overridden(content, widget, topic, value, shown):
    app = upload(opened("id3"), content)
    app.session_state["open Columns and reading"] = True
    before = words(app.run())
    app.session_state["open Columns and reading"] = True
    getattr(app, widget)(key=f"read {topic}").set_value(value).run()
    assert shown in words(app) and words(app) != before
