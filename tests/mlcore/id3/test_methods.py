import pickle

import numpy as np
import pandas as pd
import pytest
from sklearn.base import clone
from sklearn.model_selection import GridSearchCV, cross_val_score
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from mlcore import C45Classifier, CARTClassifier, CARTRegressor, ID3Classifier, InputError
from mlcore.id3 import METHODS, Settings, learner

RNG = np.random.default_rng(0)
X = pd.DataFrame(RNG.random((90, 2)), columns=["a", "b"]).sort_values("a", ascending=False)
Y = np.where(X.a > 0.5, "yes", "no")  # the first class in the table is the last in order
CLASSIFIERS = [ID3Classifier, C45Classifier, CARTClassifier]


@pytest.mark.parametrize("model", CLASSIFIERS)
def test_a_classifier_works_in_scikit_learn(model):
    search = GridSearchCV(model(), {"max_depth": [0, 2]}, scoring="roc_auc", error_score="raise")
    assert search.fit(X, Y).best_params_ == {"max_depth": 2}
    assert search.best_score_ > 0.85
    assert make_pipeline(StandardScaler(), model()).fit(X, Y).score(X, Y) == 1


def test_a_regressor_works_in_scikit_learn():
    assert cross_val_score(CARTRegressor(), X.sort_index(), X.a.sort_index()).min() > 0.95
    assert not hasattr(CARTRegressor(), "predict_proba")


@pytest.mark.parametrize("model", [*CLASSIFIERS, CARTRegressor])
def test_settings_changed_after_fit_wait_for_the_next_fit(model):
    y = pd.DataFrame({"y": Y == "yes"})
    tree = model(numeric=["b", "a"]).fit(X, y)
    assert repr(clone(tree)) == f"{model.__name__}(numeric=['b', 'a'])"
    tree.max_depth = 0
    assert tree.score(X[["b", "a"]], y) == tree.score(X.to_numpy(), y) == tree.depth_ == 1
    assert tree.fit(X, y).depth_ == 0
    tree.max_depth = -1
    with pytest.raises(InputError, match="max_depth"):
        tree.fit(X, y)


@pytest.mark.parametrize("model", [*CLASSIFIERS, lambda: CARTClassifier(ccp_alpha=0.01)])
def test_a_fitted_tree_can_be_saved(model):
    tree = model().fit(X, Y)
    assert tree.root_.tried("a")
    loaded = pickle.loads(pickle.dumps(tree))
    assert (str(loaded), loaded.root_.scores) == (str(tree), tree.root_.scores)
    assert str(loaded.grown_) == str(tree.grown_)


def test_each_estimator_is_its_methods_settings():
    assert [model().settings for model in CLASSIFIERS] == [m.settings for m in METHODS.values()]
    assert str(learner(METHODS["c45"].settings).fit(X, Y)) == str(C45Classifier().fit(X, Y))


def test_settings_can_key_a_cache():
    first = Settings(numeric=["a", "b"], forced={(): ["c", ["x", "y"]]})
    second = Settings(numeric={"b", "a"}, forced={(): ("c", ("x", "y"))})
    assert len({first, second, Settings()}) == 2


def test_only_id3_takes_a_few_whole_numbers_for_categories():
    frame = pd.DataFrame({"n": [1, 2, 3] * 2})
    assert [model().fit(frame, list("yyn") * 2).numeric_ for model in CLASSIFIERS] == [
        [],
        ["n"],
        ["n"],
    ]


def test_c45_says_what_it_dropped_and_charged():
    frame = pd.DataFrame(
        {
            "id": list("aabbccddeeffgghhiijj"),
            "good": list("ppppqqqqrr" + "rrssssssss"),
            "rare": list("uu" + "v" * 18),
            "number": [*range(0, 20, 2), *range(1, 20, 2)],
        }
    )
    root = C45Classifier().fit(frame, list("y" * 10 + "n" * 10)).root_
    assert root.shortlist.average == pytest.approx((root.gains["good"] + root.gains["rare"]) / 2)
    assert (root.shortlist.dropped, root.shortlist.many_valued) == (("rare",), ("id",))
    assert root.shortlist.overcharged["number"].charge == pytest.approx(np.log2(17) / 20)
    assert list(root.candidates) == ["id", "good", "rare"]


def test_c45_puts_no_threshold_between_near_numbers_unless_all_are_near():
    numbers, y = np.array([0, 0, 0, 1, 1, 1, 1 + 5e-6, 1 + 5e-6, 1 + 5e-6]), list("yyyyyynnn")
    root = C45Classifier().fit(numbers[:, None], y).root_
    assert root.tried("x0").too_close.tolist() == [False, True]
    assert C45Classifier().fit(numbers[:, None] / 1000, y).score(numbers[:, None] / 1000, y) == 1
