import tracemalloc

import numpy as np
import pandas as pd
import pytest

from mlcore import InputError, progress
from mlcore.id3 import (
    PRUNINGS,
    CARTClassifier,
    CARTRegressor,
    ID3Classifier,
    accuracy_by_size,
    cross_validate_path,
    grow_by_windowing,
)
from mlcore.id3.engine import budget
from tests.mlcore.id3.tables import letters


@pytest.mark.parametrize(
    ("limit", "cause"),
    [("MOST_COUNTS", "2 classes are too many"), ("MOST_WORK", "Set a depth limit")],
)
def test_a_tree_beyond_a_limit_is_refused(monkeypatch, limit, cause):
    monkeypatch.setattr(budget, limit, 1)
    with pytest.raises(InputError, match=cause):
        ID3Classifier().fit(*letters("00n 01y 10y 11n"))


def test_rows_are_not_shared_without_end(monkeypatch):
    frame, y = letters("ay bn cy dn ?y")
    tree = ID3Classifier(missing="fractional").fit(frame, y)
    monkeypatch.setattr(budget, "MOST_SHARED", 2)
    for work in (lambda: tree.fit(frame, y), lambda: tree.predict(frame)):
        with pytest.raises(InputError, match="more than 2 parts"):
            work()


@pytest.mark.parametrize("model", [ID3Classifier, CARTClassifier, CARTRegressor])
def test_a_tree_that_peels_off_single_rows_is_refused_early(model):
    points, y = np.arange(5100)[:, None], np.arange(5100) % 2
    with pytest.raises(InputError, match=f"is {budget.TRIAL_LEVELS} levels deep"):
        model().fit(points, y)
    assert model(max_depth=120).fit(points, y).depth_ == 120


def test_a_million_empty_branches_take_no_memory():
    rng = np.random.default_rng(0)
    frame = pd.DataFrame({name: rng.permutation(4000) // 2 for name in "ab"}).astype(str)
    y = rng.integers(0, 2, 4000)
    tracemalloc.start()
    tree = ID3Classifier().fit(frame, y)
    assert tree.n_empty_ > 1_900_000
    assert tree.node(tree.n_nodes_ - 1).is_leaf
    assert len(tree.rules(empty=False)) <= 4000
    for method in PRUNINGS.values():
        assert method.prune(tree, *(frame, y) * method.held_out, method.default).tree.root_.n_rows
    assert accuracy_by_size(tree, frame, y).sizes[-1] == tree.n_nodes_
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert peak < 8_000_000


@pytest.mark.parametrize(
    "work",
    [
        lambda X, y: CARTClassifier().fit(X, y),
        lambda X, y: CARTClassifier(ccp_alpha=0.01).fit(X, y),
        lambda X, y: grow_by_windowing(X, y),
        lambda X, y: cross_validate_path(CARTClassifier(max_depth=0).fit(X, y)),
    ],
)
def test_long_work_reports_a_rising_share(work):
    rng, shares = np.random.default_rng(0), []
    with progress.listening(shares.append):
        work(rng.random((200, 2)), rng.integers(0, 2, 200))
    assert len(set(shares)) > 4
    assert 0 <= shares[0] < 0.8 < shares[-1] <= 1
    assert (np.diff(shares) > -1e-9).all()


def test_a_long_label_is_not_copied_for_each_row():
    y = pd.Series(pd.Categorical.from_codes(np.arange(4000) % 2, ["a" * 10_000, "b" * 10_000]))
    frame = pd.DataFrame({"same": y})
    tracemalloc.start()
    tree = ID3Classifier().fit(frame, y)
    assert tree.score(frame, y) == grow_by_windowing(frame, y).tree.score(*tree.training_) == 1
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert peak < 4_000_000
