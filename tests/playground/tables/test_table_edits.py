import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from mlcore import InputError, Limits
from playground.evaluation.held_out import parse_rows
from playground.id3.lab import ID3Lab
from playground.id3.scene import ID3Scene
from playground.knn import edits as plane
from playground.knn.lab import KnnLab
from playground.knn.panels.points import answers_to
from playground.knn.samples import sample_scene
from playground.knn.scene import KnnScene
from playground.tables import edits
from playground.tables.grid import Markings, grid_body
from playground.tables.record import TableRecord
from playground.tables.source import Source
from playground.work.history import History

PEOPLE = "Name;Height;Weight;Age;Size\n" + "".join(
    f"{name};{150 + 5 * n},5 cm;{50 + n * n};{20 + 3 * n};{'ML'[n // 3]}\n"
    for n, name in enumerate(["Ada", "Bo", "Cy", "Di", "Ed", "Flo"])
)


def read(content):
    return TableRecord.read(Source(name="t", content=content.encode()))


def on_plane(content):
    return KnnScene().with_table("t", read(content))


def typed(scene, row, column, text, **more):
    return edits.from_grid(
        scene, {"does": "type", "row": row, "column": column, "text": text} | more
    )


def typed_rows(scene, *rows):
    for cells in rows:
        row = len(scene.data)
        for column, text in enumerate(cells):
            scene = typed(scene, row, column, text)
    return scene


SPOT = st.tuples(*[st.floats(-1e4, 1e4)] * 2)
CLICKS = st.one_of(
    st.tuples(st.just("add"), SPOT, st.integers(0, 2)),
    st.tuples(st.just("move"), SPOT, st.integers(0, 8)),
    st.tuples(st.just("erase"), SPOT, st.integers(0, 8)),
)
STARTS = [
    lambda: sample_scene("four-points"),
    lambda: on_plane(PEOPLE),
    lambda: on_plane("x,y,c\n1.5,2.5,a\n3.5,1.5,\n2.5,oops,b\n7.5,1.25,b\n0,3,a"),
    lambda: on_plane("x,y,c,Freq\n1.5,2.5,a,2\n3.5,1.5,b,1\n2.5,0.5,b,3"),
]


@given(st.sampled_from(STARTS), st.lists(CLICKS, max_size=6))
def test_clicks_leave_the_points_that_reading_the_table_would_give(start, clicks):
    scene = start()
    for does, spot, number in clicks:
        if does == "add":
            scene = plane.add_points(scene, [spot], number, Limits())
        elif does == "move":
            scene = plane.move_point(scene, number, spot)
        else:
            scene = plane.erase_points(scene, [number])
    again = KnnScene.checked(scene.model_dump(mode="json"))
    assert again.classes == scene.classes
    for name in ("values", "labels", "ids", "rows", "unlabelled_rows"):
        assert np.array_equal(getattr(scene.points, name), getattr(again.points, name), True), name
    assert [*map(scene.points.name, range(len(scene.points)))] == [
        *map(again.points.name, range(len(again.points)))
    ]


def test_a_click_does_not_read_the_table_again(monkeypatch):
    scene = on_plane(PEOPLE)
    monkeypatch.delattr(TableRecord, "table")
    scene = plane.move_point(plane.add_points(scene, [(160, 60)], 1, Limits()), 0, (151.25, 50))
    assert scene.data.cells.rows(0, 1) == [["Ada", "151,25 cm", "50", "20", "M"]]
    assert (scene.points.name(0), scene.points.name(6)) == ("Ada", "Point 7")
    assert scene.points.titles[0] == "Height (cm)"


def test_a_change_of_columns_keeps_the_work_and_can_be_undone():
    scene = plane.type_query(on_plane(PEOPLE).but(k=2, scale="minmax"), "161,5; 58; 33")
    scene = plane.put_on_axis(plane.add_points(scene, [(170, 70)], 0, Limits()), 0, 2)
    history = History(scene)
    history.edit(scene.with_data(edits.with_attributes(scene.data, ["Weight", "Age"])))
    fewer = history.now
    assert (fewer.settings, len(fewer.points), fewer.view) == (scene.settings, 7, scene.view)
    assert [fewer.points.features[axis] for axis in fewer.axes] == ["Age", "Weight"]
    assert fewer.query.at == (58, 33)
    back = fewer.with_data(edits.with_attributes(fewer.data, ["Height", "Weight", "Age"]))
    assert (back.query.at, back.axes) == ((161.5, 58, 33), scene.axes)
    renamed = back.with_data(edits.with_column_renamed(back.data, "Age", "Years"))
    assert (renamed.query.at, renamed.axes) == (back.query.at, back.axes)
    history.undo()
    assert history.now == scene


def test_changing_the_class_and_back_leaves_the_row_names_out():
    data = read(PEOPLE)
    assert edits.with_target(edits.with_target(data, "Age"), "Size").schema == data.schema


def test_one_bad_cell_is_marked_and_holds_nothing_back():
    scene = typed(typed(sample_scene("four-points"), 0, 0, "half"), 1, 0, "9,5")
    scene = typed(scene, 4, 0, "3")
    assert np.array_equal(scene.points.values[:, 0], [np.nan, 9.5, 0, 0], equal_nan=True)
    points = scene.points
    body = grid_body(
        scene, Markings(scene.classes, points.rows, points.labels, points.table.strays)
    )
    assert list(body["marks"]) == ["0 0"] and "half" in body["marks"]["0 0"]
    assert body["rows"][4]["cells"] == ["3", "", ""]


def test_typing_an_exercise():
    scene = KnnScene().with_table("t", edits.blank_table("Age, Loan, Default"))
    scene = typed_rows(scene, ["25", "$40,000", "N"], ["60", "$100,000", "Y"], ["35", "60000", "n"])
    assert scene.points.values.tolist() == [[25, 40_000], [60, 100_000], [35, 60_000]]
    assert scene.classes == ("N", "Y") and not scene.equal_axes
    with pytest.raises(InputError, match="not taken as a class"):
        typed(scene, 0, 2, "5")
    slip = typed(scene, 0, 2, "5", again=True)
    assert slip.classes == ("N", "Y", "5")
    assert typed(slip, 0, 2, "N").classes == slip.with_class_renamed("5", "N").classes == ("N", "Y")
    removed = slip.with_class_renamed("5", "")
    assert (removed.classes, len(removed.points), len(removed.data)) == (("N", "Y"), 2, 3)
    assert slip.with_class_renamed("N", "Paid").classes == ("Paid", "Y", "5")


def test_a_typed_row_with_a_question_mark_is_a_query_that_follows_it():
    scene = typed_rows(KnnScene(), ["1", "2", "A"], ["30", "4"])
    assert scene.queries == ()
    scene = typed(scene, 1, 2, "?")
    assert scene.query.at == (30, 4) and scene.view.shows(np.array([30, 4]))
    assert [query.at for query in typed(scene, 1, 1, "5").queries] == [(30, 5)]
    assert typed(scene, 1, 2, "B").queries == ()


def test_a_typed_column_takes_its_kind_from_its_first_value():
    scene = ID3Scene(data=edits.blank_table("Sky Income Go"))
    table = typed_rows(scene, ["sun", "125K", "yes"], ["rain", "70K", "no"]).data.table()
    assert (table.numeric, table.X["Income"].tolist()) == (("Income",), [125, 70])


@pytest.mark.parametrize(
    "text",
    ["7\t8\tB\r\n9\t1,5\tA\r\n", "7, 8, B\n\n9, 1.5, A", "x\ty\tclass\n7\t8\tB\n9\t1.5\tA"],
)
def test_a_pasted_block_adds_rows(text):
    event = {"does": "paste", "row": 3, "column": 0, "text": text}
    scene = edits.from_grid(sample_scene("four-points"), event)
    assert scene.points.values[2:].tolist() == [[0, 0], [7, 8], [9, 1.5]]
    assert scene.points.labels.tolist() == [0, 0, 1, 1, 0]


def test_a_pasted_block_that_is_too_wide_is_refused():
    event = {"does": "paste", "row": 0, "column": 2, "text": "1\t2"}
    with pytest.raises(InputError, match="needs 4 columns"):
        edits.from_grid(sample_scene("four-points"), event)


def test_the_file_is_read_again_after_an_edit_and_not_a_copy_of_it():
    file = Source(name="t", content="Café;Prix;Goût\nnoir;1,5;oui\nlait;2,5;non".encode("cp1252"))
    edited = typed(ID3Scene(data=TableRecord.read(file)), 0, 0, "thé").data
    assert edits.read_again(edited, encoding="cp1252").schema.names == ("Café", "Prix", "Goût")
    assert edits.read_again(edited, header=False).cells.rows(0, 1) == [["Café", "Prix", "Goût"]]


def test_another_decimal_mark_keeps_the_edits():
    scene = typed(ID3Scene(data=read("a;b\n1,204;x\n2,500;y\n")), 2, 0, "3,125")
    scene = typed(scene, 2, 1, "x")
    for mark, numbers in ((".", [1204, 2500, 3125]), (",", [1.204, 2.5, 3.125])):
        assert edits.with_decimal(scene.data, mark).table().X["a"].tolist() == numbers


@pytest.mark.parametrize(
    ("content", "text", "at"),
    [
        ("a,c\n1.5,x\n2.5,y", "52,000", (52_000,)),
        ("a,b,c\n1.5,$3,x\n2.5,$4,y", "9,5, $52,000", (9.5, 52_000)),
        ("a;b;c\n1,5;3 cm;x\n2,5;4 cm;y", "1,234; 158 cm", (1.234, 158)),
    ],
)
def test_a_query_is_read_as_a_cell_is_and_is_shown_so_that_it_reads_back(content, text, at):
    scene = plane.type_query(on_plane(content), text)
    assert scene.query.at == at == plane.type_query(scene, plane.query_text(scene)).query.at


def test_thousands_are_not_taken_for_two_coordinates():
    with pytest.raises(InputError, match="one number for each"):
        plane.type_query(KnnScene(), "52,000")


def test_every_row_without_a_class_is_answered_or_told_what_it_lacks():
    asked = "".join(f"{n}.5,1.5,\n" for n in range(29))
    scene = on_plane(f"x,y,c\n0.5,1.5,near\n30.25,1.5,far\n{asked}3.5,,\n").but(k=1)
    assert len(scene.queries) == 20
    answers = answers_to(KnnLab(scene), scene.points.unlabelled)
    assert answers == ["→ near"] * 15 + ["→ far"] * 14 + ["needs y"]


def test_a_table_goes_to_the_other_lab_and_back():
    plane_scene = plane.add_points(on_plane(PEOPLE), [(160, 60)], 1, Limits())
    tree = ID3Scene(data=read("a,b\nx,y")).with_table("t", plane_scene.data)
    assert len(tree.data.table().y) == 7
    assert np.array_equal(
        KnnScene().with_table("t", tree.data).points.values, plane_scene.points.values
    )


def test_an_edit_that_passes_a_limit_is_refused_in_both_labs():
    data = read("a,c,Freq\nx,p,2\ny,q,3\nx,q,1")
    for scene in (ID3Scene(data=data), KnnScene().with_table("t", data)):
        with pytest.raises(InputError, match="limit"):
            typed(scene, 0, 2, "99999999")


def test_a_point_can_be_added_while_a_new_column_is_still_empty():
    scene = edits.from_grid(sample_scene("four-points").but(queries=()), {"does": "add_column"})
    scene = plane.add_points(scene, [(2, 2)], 0, Limits())
    assert len(KnnLab(scene).model.training) == 5


def test_a_class_has_the_same_place_and_so_the_same_colour_in_both_labs():
    data = read("x,c\n1.5,low\n2.5,High\n3.5,9\n4.5,10")
    classes = ID3Lab(ID3Scene(data=data)).tree.classes_.tolist()
    assert list(KnnScene().with_table("t", data).classes) == classes


@given(st.sets(st.integers(0, 5), min_size=1, max_size=2), st.booleans())
def test_the_same_rows_stay_held_out_when_others_are_deleted(gone, with_eraser):
    scene = on_plane(PEOPLE).but(held_out="rows", test_rows="1, 3 - 5")
    for row in sorted(gone, reverse=True):
        event = {"does": "delete_rows", "rows": [row, row]}
        scene = plane.erase_points(scene, [row]) if with_eraser else edits.from_grid(scene, event)
    held = {scene.points.name(row - 1) for row in parse_rows(scene.test_rows, len(scene.data))}
    assert held == {
        name for n, name in ((0, "Ada"), (2, "Cy"), (3, "Di"), (4, "Ed")) if n not in gone
    }


MIXED = "Sky,Heat,Go\n" + "wet,1.5,no\ndry,2.5,yes\n" * 4
YES_NO = "a,b,Go\n" + "yes,no,x\nno,yes,y\n" * 4


@pytest.mark.parametrize(
    ("before", "chosen", "after", "expected"),
    [
        (PEOPLE, {"k": 1, "p": 1, "scale": "minmax"}, MIXED, {"k": 1, "p": 1, "scale": "minmax"}),
        (PEOPLE, {"k": 3}, MIXED + "wet,3.5,no\n" * 20, {"k": 3}),
        (MIXED, {"k": 7, "weights": "distance"}, PEOPLE, {"k": 3, "weights": "distance"}),
        (MIXED, {"metric": "gower"}, PEOPLE, {"metric": "gower"}),
        (PEOPLE, {"metric": "cosine"}, PEOPLE + "Gil;;60;30;M", {"metric": "cosine"}),
        (PEOPLE, {"metric": "cosine", "k": 2}, MIXED, {"metric": "minkowski", "k": 2}),
        (YES_NO, {"metric": "jaccard"}, YES_NO + "no,no,x", {"metric": "jaccard"}),
        (YES_NO, {"metric": "jaccard"}, YES_NO + "maybe,no,x", {"metric": "minkowski"}),
        (YES_NO, {"metric": "hamming"}, YES_NO + "maybe,no,x", {"metric": "hamming"}),
        (YES_NO, {"metric": "hamming"}, PEOPLE, {"metric": "minkowski"}),
    ],
)
def test_k_and_the_distance_stay_for_another_table_where_they_fit(before, chosen, after, expected):
    scene = on_plane(before).but(**chosen).with_table("t", read(after))
    assert {name: scene.value_of(name) for name in expected} == expected
    assert KnnLab(scene).answer is not None


def test_the_usual_k_of_a_large_sample_is_not_forced_on_a_small_table():
    moons = sample_scene("moons")
    assert moons.with_table("t", read(PEOPLE)).settings.k == 3
    assert moons.but(k=4).with_table("t", read(PEOPLE)).settings.k == 4
