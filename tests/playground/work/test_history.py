from hypothesis import given
from hypothesis import strategies as st

from mlcore import Limits
from playground.id3.scene import ID3Scene
from playground.knn import edits
from playground.knn.scene import KnnScene
from playground.tables.edits import blank_table
from playground.work import events, history
from playground.work.history import History
from playground.work.workspace import Workspace

spots = st.lists(st.floats(0, 10), min_size=2, max_size=2)
ids = st.integers(0, 5)
any_edit = st.one_of(
    st.fixed_dictionaries({"type": st.sampled_from(["add", "spray"]), "at": spots, "label": ids}),
    st.fixed_dictionaries(
        {"type": st.sampled_from(["move", "move_query"]), "at": spots, "id": ids}
    ),
    st.fixed_dictionaries({"type": st.just("erase"), "ids": st.lists(ids)}),
    st.fixed_dictionaries({"type": st.just("add_query"), "at": spots}),
    st.fixed_dictionaries({"type": st.just("erase_query"), "id": ids}),
    st.just({"type": "clear"}),
)


@given(st.lists(any_edit, max_size=12))
def test_undo_and_redo_retrace_any_edits(reported):
    workspace = Workspace(Limits())
    start = workspace.knn.now
    for event in reported:
        events.apply(workspace, event | {"to": "knn"})
    end, steps = workspace.knn.now, len(workspace.knn.past)
    for _ in range(steps):
        workspace.knn.undo()
    assert workspace.knn.now == start
    for _ in range(steps):
        workspace.knn.redo()
    assert workspace.knn.now == end


def test_undo_leaves_later_settings_but_an_undone_load_brings_all_back():
    plane = History(KnnScene(k=3))
    plane.edit(edits.add_points(plane.now, [(1, 1)], 0, Limits()))
    plane.set(k=9)
    plane.undo()
    assert (len(plane.now.points), plane.now.settings.k) == (0, 9)
    plane.load(KnnScene(k=1))
    plane.undo()
    assert plane.now.settings.k == 9


def test_an_event_names_its_point_even_after_another_is_erased():
    scene = edits.add_points(KnnScene(), [(1, 1), (2, 2), (3, 3)], 0, Limits())
    scene = edits.move_point(edits.erase_points(scene, [0]), 1, (7, 7))
    assert scene.points.values.tolist() == [[7, 7], [3, 3]]


def test_history_is_bounded_in_steps_and_bytes_but_keeps_the_last_load():
    plane = History(KnnScene())
    for _ in range(history.MOST_STEPS + 20):
        plane.edit(edits.add_points(plane.now, [(1, 1)], 0, Limits()))
    assert len(plane.past) == history.MOST_STEPS
    large = ID3Scene(data=blank_table("a, b").with_rows(0, [["x" * history.MOST_BYTES, "y"]]))
    tables = History(large)
    for _ in range(3):
        tables.load(large)
    assert len(tables.past) <= 2 and tables.past[-1].record is large


def test_covered_work_outlasts_any_number_of_edits_and_samples():
    plane = History(KnnScene())
    plane.edit(mine := edits.add_points(plane.now, [(1, 1)], 0, Limits()))
    for k in range(1, history.MOST_STEPS + 20):
        plane.load(KnnScene(k=k), "app")
    for _ in range(history.MOST_STEPS + 20):
        plane.edit(later := edits.add_points(plane.now, [(2, 2)], 0, Limits()))
    [covered] = plane.covered
    plane.bring_back(covered)
    assert plane.now is mine and [step.record for step in plane.covered] == [later]
