from dataclasses import dataclass

import numpy as np
import pandas as pd
import pytest
from sklearn import base, metrics
from sklearn.model_selection import GridSearchCV
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from mlcore import InputError
from mlcore.checks import whole_number
from mlcore.estimator import Classifier, Regressor, as_classes, as_target, as_values


@dataclass(repr=False)
class Constant:
    answer: int = 0
    columns: object = None

    def __post_init__(self):
        whole_number(self.answer, "answer", least=0)

    def fit(self, X, y):
        return self

    def predict(self, X):
        return np.full(len(X), self.answer)

    def __sklearn_is_fitted__(self):
        return True


class Guess(Constant, Classifier):
    pass


class Level(Constant, Regressor):
    pass


X, Y = np.arange(6.0)[:, None], [1, 1, 0, 1, 0, 1]


def test_scikit_learn_tunes_it_in_a_pipeline():
    search = GridSearchCV(make_pipeline(StandardScaler(), Guess()), {"guess__answer": [0, 1]}, cv=2)
    assert search.fit(X, Y).best_params_ == {"guess__answer": 1}
    assert base.is_classifier(Guess()) and base.is_regressor(Level())


@pytest.mark.parametrize("y", [Y, [1] * 6, [2] * 6])
def test_scores_are_scikit_learns(y):
    assert Guess(1).score(X, y) == metrics.accuracy_score(y, [1] * 6)
    assert Level(1).score(X, y) == pytest.approx(metrics.r2_score(y, [1] * 6))


def test_repr_shows_what_is_not_the_default():
    assert repr(Guess()) == "Guess()"
    assert repr(Guess(2, ["a", "b"])) == "Guess(answer=2, columns=['a', 'b'])"


def test_a_refused_setting_changes_nothing():
    model = Guess()
    with pytest.raises(InputError, match="answer must be a whole number, 0 or more, not -1"):
        model.set_params(columns=["a"], answer=-1)
    with pytest.raises(InputError, match="no setting called depth"):
        model.set_params(depth=1)
    assert model.get_params() == {"answer": 0, "columns": None}


@pytest.mark.parametrize(
    "y", [Y, np.array(Y)[:, None], pd.DataFrame({"y": Y}), pd.Series(Y, index=range(6, 0, -1))]
)
def test_y_is_any_one_column(y):
    assert as_target(y, 6).to_dict() == dict(enumerate(Y))


@pytest.mark.parametrize(
    ("mistake", "cause"),
    [
        (lambda: as_target(np.zeros((3, 2))), "one list"),
        (lambda: as_target("ab"), "one list"),
        (lambda: as_target(Y, 5), "5, not 6"),
        (lambda: as_classes(["a", None]), "Row 2 has no class"),
        (lambda: as_values([1, None]), "Row 2 has no target"),
        (lambda: as_values([1, "2", "many"]), 'row 3 is "many"'),
        (lambda: as_values([np.inf]), "too large"),
    ],
)
def test_a_bad_target_is_named(mistake, cause):
    with pytest.raises(InputError, match=cause):
        mistake()
