"""Both labs test through the same code, so each check runs on both, beside scikit-learn."""

import io

import numpy as np
import pandas as pd
import pytest
from sklearn import dummy, metrics
from sklearn.model_selection import PredefinedSplit, cross_val_predict
from sklearn.neighbors import KNeighborsClassifier, KNeighborsRegressor
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from mlcore import InputError, ReadOptions, read_new_rows
from mlcore.evaluation import confusion_matrix
from playground.document.render import to_text
from playground.evaluation import words
from playground.evaluation.scores import Scores
from playground.id3 import new_rows
from playground.id3.lab import ID3Lab
from playground.id3.scene import ID3Scene
from playground.knn import evaluation
from playground.knn.lab import KnnLab
from playground.knn.scene import KnnScene
from playground.tables.edits import from_grid
from playground.tables.record import TableRecord
from playground.tables.source import Source


def table(regression, seed=0, n=60):
    random = np.random.default_rng(seed)
    frame = pd.DataFrame(random.normal(size=(n, 2)).round(6) * (1, 8), columns=["a", "b"])
    signal = (frame.a + random.normal(0, 0.6, n)).round(4)
    return frame.assign(y=signal if regression else np.where(signal > 0.4, "up", "down"))


def file_of(frame):
    return Source(
        name="rows.csv", content=frame.to_csv(index=False).encode(), options=ReadOptions(target="y")
    )


def knn_lab(frame, **settings):
    scene = KnnScene().with_table("", TableRecord.read(file_of(frame)))
    return KnnLab(scene.but(**{"k": 5, "scale": "standard"} | settings))


def id3_lab(frame, **settings):
    return ID3Lab(ID3Scene(data=TableRecord.read(file_of(frame))).but(**settings))


def scores_of(lab):
    return evaluation.test_scores(lab) if isinstance(lab, KnnLab) else lab.test_scores()


def answers_of(lab, frame):
    answer = evaluation.answers_to_file if isinstance(lab, KnnLab) else new_rows.classify_file
    return answer(lab, file_of(frame))


def peer(regression, k=5):
    return make_pipeline(
        StandardScaler(), (KNeighborsRegressor if regression else KNeighborsClassifier)(k)
    )


def assert_same(ours, theirs):
    assert list(ours) == (pytest.approx(list(theirs)) if theirs.dtype == float else list(theirs))


both_labs = pytest.mark.parametrize("lab_of", [knn_lab, id3_lab])
both_targets = pytest.mark.parametrize("regression", [False, True])


@both_targets
@pytest.mark.parametrize(
    "choice", [{"test_percent": 25, "test_seed": 3}, {"held_out": "rows", "test_rows": "2, 11-24"}]
)
def test_both_labs_hold_out_the_same_rows(regression, choice):
    frame = table(regression)
    knn, tree = (scores_of(lab_of(frame, **choice)) for lab_of in (knn_lab, id3_lab))
    assert knn.row_numbers.tolist() == tree.row_numbers.tolist()
    assert len(knn.row_numbers) == pytest.approx(15, abs=1)
    test, training = frame.iloc[knn.row_numbers - 1], frame.drop(knn.row_numbers - 1)
    blind = dummy.DummyRegressor() if regression else dummy.DummyClassifier()
    for ours, model in [(knn.predicted, peer(regression)), (tree.guessed, blind)]:
        assert_same(ours, model.fit(training[["a", "b"]], training.y).predict(test[["a", "b"]]))


@both_targets
def test_a_second_file_is_scored_and_gives_the_test_line(regression):
    frame, other = table(regression), table(regression, seed=1, n=30)
    lab = knn_lab(frame, held_out="file", test_file=file_of(other[["y", "b", "a"]]), error="mae")
    line = evaluation.curves_by_k(lab).lines["Test"]
    score = metrics.mean_absolute_error if regression else metrics.accuracy_score
    for k in (1, 5):
        predicted = peer(regression, k).fit(frame[["a", "b"]], frame.y).predict(other[["a", "b"]])
        assert line[k - 1] == pytest.approx(score(other.y, predicted))
    assert_same(scores_of(lab).predicted, predicted)


@both_targets
def test_each_fold_learns_its_own_scaling(regression):
    frame = table(regression)
    scores = evaluation.fold_scores(knn_lab(frame, folds=4, test_percent=30))
    folds = PredefinedSplit(scores.folds)
    theirs = cross_val_predict(peer(regression), frame[["a", "b"]], frame.y, cv=folds)
    assert_same(scores.predicted, theirs)
    assert id3_lab(frame, folds=4).fold_scores().folds.tolist() == scores.folds.tolist()


@both_labs
@pytest.mark.parametrize(
    ("choice", "cause"),
    [
        ({"held_out": "rows", "test_rows": "61"}, "rows 1 to 60"),
        ({"held_out": "rows", "test_rows": "1-60"}, "leave one to train"),
        ({"held_out": "rows"}, "Type the numbers"),
        ({"held_out": "file"}, "Upload a second table"),
        ({"held_out": "file", "test_file": file_of(table(False)[["a", "b"]])}, "needs its classes"),
    ],
)
def test_a_bad_choice_is_named_and_the_model_stays(lab_of, choice, cause):
    lab = lab_of(table(False), **choice)
    with pytest.raises(InputError, match=cause):
        scores_of(lab)
    assert (len(lab.training) if isinstance(lab, KnnLab) else lab.tree.root_.n_rows) == 60


def test_rows_that_lack_a_number_are_counted_and_never_dropped_unsaid():
    frame, other = table(False), table(False, seed=1, n=5)
    frame.loc[0, "a"] = other.loc[1, "b"] = np.nan
    lab = knn_lab(frame, held_out="file", test_file=file_of(other))
    assert scores_of(lab).row_numbers.tolist() == [1, 3, 4, 5]
    assert "Left out for a missing number: 1 row." in evaluation.held_out(lab).notes
    answers = answers_of(lab, other)
    report = to_text(words.answers_summary(answers))
    assert "4 rows answered. Not answered, for a missing number: 1." in report
    assert (answers.frame["Predicted y"] == "").tolist() == [False, True, False, False, False]
    assert scores_of(knn_lab(frame, held_out="rows", test_rows="1-3")).row_numbers.tolist() == [
        2,
        3,
    ]


@both_labs
@both_targets
def test_a_whole_file_is_answered(lab_of, regression):
    frame = table(regression).assign(kind=["p", "q"] * 30)[["kind", "a", "b", "y"]]
    asked = frame.drop(columns="y").copy()
    asked.loc[59, "kind"] = "r"
    lab = lab_of(frame, **({"k": 1} if lab_of is knn_lab else {}))
    got = pd.read_csv(io.BytesIO(answers_of(lab, asked).download()))
    assert_same(got["Predicted y"][:59], frame.y[:59])
    assert got["Never seen in"].dropna().to_dict() == {59: "kind"}


def test_the_report_and_its_working():
    actual, predicted = np.array([list("aaabbc"), list("aabbbb")], object)
    scores = Scores(np.arange(1, 7), actual, predicted, np.full(6, "a", object), list("abcd"))
    report = words.scores_report(scores)
    assert report[0].text == "Test accuracy 66.7%: 4 of 6"
    assert report[1].text == "Always guessing the commonest training class, a, scores 50.0%."
    assert report[2].rows == [["a", "2", "1", "0"], ["b", "0", "2", "0"], ["c", "0", "1", "0"]]
    assert report[3].rows == [
        ["a", "1.000", "0.667", "0.800"],
        ["b", "0.500", "1.000", "0.667"],
        ["c", "–", "0.000", "0.000"],
    ]
    means = metrics.precision_recall_fscore_support(
        actual, predicted, average="macro", zero_division=0
    )
    assert "precision {:.3f}, recall {:.3f}, F1 {:.3f}".format(*means) in report[4].text
    heading, precision, _, f1, _, wrong = words.scores_working(scores, range(1, 2))[2:]
    assert heading.text == "b: TP 2, FP 2, FN 0"
    assert precision.pieces[1:] == [r"= \frac{2}{2 + 2}", "= 0.500"]
    assert f1.pieces[1:] == [r"= \frac{4}{4 + 2 + 0}", "= 0.667"]
    assert wrong.text == "Classified wrongly: rows 3 and 6."


def test_a_table_with_fewer_rows_than_folds_leaves_one_out():
    scores = evaluation.fold_scores(knn_lab(table(False, n=4), k=1))
    assert words.scores_report(scores)[1].text.startswith("Each row is a fold of its own")


def test_errors_are_worked():
    scores = Scores(np.array([4, 9]), np.array([1.0, 5]), np.array([4.0, 1]), np.full(2, 3.0), None)
    heading, baseline = words.scores_report(scores)
    assert heading.text == "Test RMSE 3.536, MAE 3.500"
    assert baseline.text.endswith("mean, 3.000, gives RMSE 2.000 and MAE 2.000.")
    rmse, _, rows = words.scores_working(scores, range(2))
    assert rmse.pieces[1] == r"= \sqrt{25.000 / 2}"
    assert rows.rows[1] == ["9", "5", "1.000", "-4.000", "16.000"]


def test_many_classes_are_folded_into_one():
    many = words.confusion_grid(confusion_matrix(range(50), range(50)))
    assert many.rows[-1] == ["31 other classes", *["0"] * 19, "31"]


@pytest.mark.parametrize("lab_of", [knn_lab, id3_lab])
def test_a_second_file_repeats_its_rows_by_their_counts(lab_of):
    frame = pd.DataFrame({"a": ["p", "q"], "y": ["up", "down"], "Freq": [6, 7]})
    other = frame.assign(y="up", Freq=[3, 1])
    lab = lab_of(frame, held_out="file", test_file=file_of(other))
    for each in lab, type(lab)(lab.scene.in_use()):
        assert "3 of 4" in to_text(words.scores_report(scores_of(each)))
    with pytest.raises(InputError, match="limit"):
        scores_of(lab_of(frame, held_out="file", test_file=file_of(other.assign(Freq=10**9))))


def after(lab, *events):
    scene = lab.scene
    for event in events:
        scene = from_grid(scene, event)
    return type(lab)(scene)


def rename(column, text):
    return {"does": "rename", "column": column, "text": text}


@pytest.mark.parametrize("lab_of", [knn_lab, id3_lab])
@pytest.mark.parametrize(
    "written",
    [{}, {"header": False}, {"columns": ["y", "b", "a"], "sep": ";", "decimal": ","}],
    ids=["plain", "no header", "German"],
)
def test_loaded_files_follow_a_renamed_column(lab_of, written):
    file = Source(name="t", content=table(False, 1, 20).to_csv(index=False, **written).encode())
    lab = lab_of(table(False), held_out="file", test_file=file, new_rows=file)
    swap = rename(0, "was a"), rename(1, "a"), rename(0, "b"), rename(2, "Answer")
    renamed = after(lab, *swap)
    assert to_text(words.scores_report(scores_of(renamed))) == to_text(
        words.scores_report(scores_of(lab))
    )
    for field in ("test_file", "new_rows"):
        rows = read_new_rows(getattr(renamed.scene, field).content, renamed.scene.data.table())
        assert rows.X.b.tolist() == pytest.approx(table(False, 1, 20).a.tolist())


@pytest.mark.parametrize("lab_of", [knn_lab, id3_lab])
@pytest.mark.parametrize("header", [True, False])
def test_a_test_file_stays_and_names_the_column_that_it_lacks(lab_of, header):
    content = table(False, 1, 20).to_csv(index=False, header=header).encode()
    lab = lab_of(table(False), held_out="file", test_file=Source(name="t", content=content))
    wider = after(lab, {"does": "add_column"}, rename(2, "c"), rename(0, "first"))
    with pytest.raises(InputError, match=r"no column “c”\. Add that to the file, or take it out"):
        scores_of(wider)
    back = after(wider, {"does": "delete_column", "column": 2})
    assert to_text(words.scores_report(scores_of(back))) == to_text(
        words.scores_report(scores_of(lab))
    )


def test_a_column_can_be_renamed_to_match_the_test_file():
    other = table(False, 1, 20).rename(columns={"a": "Height"})
    lab = id3_lab(table(False), held_out="file", test_file=file_of(other))
    fitted = after(lab, rename(0, "height"))
    assert fitted.scene.test_file == lab.scene.test_file
    assert "20" in to_text(words.scores_report(scores_of(fitted)))


def test_a_renamed_column_is_not_mistaken_for_a_spare_one_in_the_file():
    other = table(False, 1, 20)
    lab = id3_lab(table(False), new_rows=file_of(other.assign(c=0)[["c", "a", "b"]]))
    scene = after(lab, rename(0, "c")).scene
    rows = read_new_rows(scene.new_rows.content, scene.data.table())
    assert rows.X.c.tolist() == pytest.approx(other.a.tolist())
