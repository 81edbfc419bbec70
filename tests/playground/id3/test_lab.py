"""One tree in use, and the settings that it follows."""

from dataclasses import fields

import numpy as np
import pytest

from mlcore import InputError
from mlcore.id3 import PRUNINGS, C45Classifier, CARTRegressor, Settings
from playground.document.render import to_text
from playground.id3 import edits
from playground.id3.lab import ID3Lab
from playground.id3.notebook import show
from playground.id3.options import GROWTH, PARAMETERS
from playground.id3.scene import ID3Scene
from playground.id3.words.question import question
from playground.id3.words.scores import about_the_test, unused_forced
from playground.id3.words.windowing import round_verdict, windowing_summary
from playground.tables.edits import with_column_renamed
from playground.tables.source import Source
from playground.work.history import History
from tests.playground.id3.tables import GAPS, GOLF, STEPS


def test_every_setting_has_a_record():
    from_elsewhere = {"numeric", "codes", "forced", "confidence", "ccp_alpha"}
    assert {record.name for record in GROWTH} == {f.name for f in fields(Settings)} - from_elsewhere
    assert set(PARAMETERS) == {method.parameter for method in PRUNINGS.values()}


def test_a_method_brings_its_settings_and_a_file_keeps_them():
    scene = edits.sample_scene("weather").but(method="c45", confidence="0.1", max_depth="2")
    assert (scene.use, scene.pruning, scene.confidence) == ("pruned", "pessimistic", 0.1)
    assert (scene.settings.min_samples_leaf, scene.settings.max_depth) == (2, 2)
    for kept in (scene, scene.but(use="grown", min_samples_leaf=1)):
        assert ID3Scene.checked(kept.model_dump(mode="json")) == kept
    back = scene.but(method="id3")
    assert (back.settings, back.use) == (Settings(), "grown")
    assert scene.but(notation="quinlan").notation == "info"
    assert scene.but(method="cart", ccp_alpha="0.2").alpha == 0.2


@pytest.mark.parametrize(
    "wrong", [{"method": "c5"}, {"confidence": 0}, {"alpha": "nan"}, {"min_samples_leaf": 0}]
)
def test_a_bad_setting_is_named(wrong):
    with pytest.raises(InputError, match=next(iter(wrong))):
        edits.sample_scene("weather").but(**wrong)


def test_the_pages_c45_is_the_librarys(lab_of):
    lab = lab_of("monks-3", method="c45")
    model = C45Classifier(numeric=lab.table.numeric).fit(lab.table.X, lab.table.y)
    assert str(lab.tree) == str(model) != str(lab.grown)
    assert lab.name == "C4.5 tree after pessimistic pruning"


def test_the_pruned_tree_becomes_the_tree_in_use():
    scene = edits.sample_scene("watermelon-pruning")
    before, after = ID3Lab(scene), ID3Lab(edits.repruned(scene, use="pruned"))
    assert str(after.tree) == str(before.pruning().tree) != str(before.tree)
    assert (before.test_scores().matrix.right, after.test_scores().matrix.right) == (3, 5)


@pytest.mark.parametrize(
    "settings", [{"use": "windowed"}, *({"use": "pruned", "pruning": name} for name in PRUNINGS)]
)
def test_a_fold_sees_only_its_own_rows(lab_of, settings):
    lab, rows = lab_of("monks-3", **settings), np.arange(0, 120, 2)
    assert set(lab.fit(rows).root_.rows) <= set(rows)
    assert not set(lab.tested.root_.rows) - set(lab.held_out().training)


def test_a_numeric_target_takes_what_fits_it(lab_of):
    lab = lab_of(STEPS, method="c45")
    assert (lab.settings.criterion, lab.use, lab.name) == ("variance", "grown", "Regression tree")
    assert list(lab.prunings) == ["reduced_error", "cost_complexity"]
    assert lab_of(GOLF, method="cart", criterion="variance").settings.criterion == "gini"


def test_any_threshold_or_grouping_can_be_forced(lab_of):
    lab = lab_of(GOLF, method="cart")
    for name in ("outlook", "humidity"):
        for split in lab.tree.root_.tried(name):
            scene = edits.force(lab.scene, lab.tree.root_, split.test.choice)
            stored = ID3Scene.checked(scene.model_dump(mode="json"))
            assert lab.variant(forced=stored.forced).tree.root_.test.choice == split.test.choice


def test_forced_splits_that_do_not_apply_are_said(lab_of):
    forced = [{"path": [("Outlook", "Rain")], "attribute": "Humidity"}]
    assert unused_forced(lab_of("weather", forced=forced)) == ""
    assert "where Outlook is Rain" in unused_forced(lab_of("weather", forced=forced, max_depth=1))
    assert "in windowing" in unused_forced(lab_of("weather", forced=forced, use="windowed"))


def test_windowings_change_of_pace_is_said(lab_of):
    lab = lab_of("tic-tac-toe", window_add=1)
    verdicts = [round_verdict(lab.table, lab.windowing(), place) for place in (24, 25)]
    assert ["no longer holds" in verdict for verdict in verdicts] == [False, True]
    assert "no longer holds" in windowing_summary(lab.table, lab.windowing()).text


CHANGES = [
    {"criterion": "gini"},
    {"splits": "binary"},
    {"missing": "fractional"},
    {"max_depth": 1},
    {"min_samples_split": 5},
    {"min_samples_leaf": 2},
    {"stop_at_zero_gain": True},
    {"forced": [{"path": [], "attribute": "humidity", "cut": 72.5}]},
    {"forced": [{"path": [], "attribute": "humidity", "cut": 77.5}]},
    {"use": "windowed"},
    {"use": "windowed", "window_seed": 1},
    {"use": "windowed", "window_add": 1},
    {"use": "pruned"},
    {"use": "pruned", "strict": True},
    {"method": "c45"},
    {"method": "c45", "confidence": 0.1},
    {"panel": "classify"},
    {"panel": "classify", "row": {"outlook": "rainy"}},
    {"panel": "test"},
    {"panel": "test", "test_percent": 50},
    {"panel": "test", "test_seed": 1},
    {"panel": "prune", "pruning": "chi_square"},
    {"panel": "prune", "pruning": "chi_square", "significance": 0.1},
]


def test_a_hidden_question_changes_with_all_that_its_answer_depends_on(lab_of):
    asked = [to_text(question(lab_of(GAPS, **changes))) for changes in [{}, *CHANGES]]
    assert len(set(asked)) == len(asked)
    assert {record.name for record in GROWTH} <= {name for changes in CHANGES for name in changes}
    assert "Depth limit: 1." in asked[4] and "split on humidity at 72.5" in asked[8]


def test_a_notebook_shows_the_tree_and_its_working(lab_of):
    table = lab_of(GAPS).table
    shown = show(C45Classifier().fit(table.X, table.y.map({"yes": "?", "no": "<b>"})))
    assert "<svg" in shown._repr_html_() and "<b>" not in shown._repr_html_()
    assert "13/14 × (0.961 − 0.747) = 0.199" in repr(shown) and "The pruning" in repr(shown)
    model = CARTRegressor().fit([[1], [2], [3]], [1.5, 2, 7])
    assert "= 3.500" in repr(show(model)) and "Var" not in repr(show(model, working=False))


def test_undo_brings_back_the_settings_that_a_method_replaced():
    history = History(edits.sample_scene("weather").but(criterion="gini", splits="binary"))
    before = history.now
    for method in ("cart", "c45"):
        history.edit(edits.regrown(history.now, method=method))
    history.undo()
    history.undo()
    assert history.now == before


def test_the_training_score_counts_whole_rows(lab_of):
    lab = lab_of(GAPS, missing="fractional", min_samples_leaf=2, held_out="rows", test_rows="1")
    right = np.mean(lab.tested.predict(lab.table.X[1:]) == lab.y[1:].to_numpy())
    assert right != pytest.approx(lab.accuracy_by_size().training[-1], abs=0.001)
    assert about_the_test(lab)[0].endswith(f"scores {right:.1%}.")


def test_a_hidden_question_gives_the_rows_of_a_second_file(lab_of):
    file = Source(name="t", content=b"Sky,Go\nfog,no\n")
    lab = lab_of("Sky,Go\nsun,yes\nrain,no", panel="test", held_out="file", test_file=file)
    asked = to_text(question(lab))
    assert "1 row of a second table" in asked and "fog" in asked and "without them" not in asked


def test_choices_follow_a_renamed_column():
    choices = {(): "Wind", (("Wind", "Weak"),): "Humidity"}
    forced = [{"path": path, "attribute": name} for path, name in choices.items()]
    scene = edits.sample_scene("weather").but(forced=forced, row={"Wind": "Strong"})
    renamed = scene.with_data(with_column_renamed(scene.data, "Wind", "Breeze"))
    assert str(ID3Lab(renamed).tree) == str(ID3Lab(scene).tree).replace("Wind", "Breeze")
    assert renamed.row == {"Breeze": "Strong"}
