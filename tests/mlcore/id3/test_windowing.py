from itertools import pairwise

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from mlcore import InputError
from mlcore.data.samples import TABLES
from mlcore.id3 import C45Classifier, CARTRegressor, ID3Classifier, grow_by_windowing, windowing
from tests.mlcore.id3.tables import briefly, letters, tables


def windows(run):
    return [step.window.tolist() for step in run.rounds]


def noise(n_rows):
    rng = np.random.default_rng(0)
    return rng.integers(0, 3, (n_rows, 8)), rng.integers(0, 2, n_rows)


@briefly
@given(tables(), st.integers(1, 6), st.integers(0, 9), st.sampled_from([None, 2]), st.booleans())
def test_each_round_adds_exceptions_until_none_is_left(table, window, seed, add, c45):
    frame, y, numeric = table
    learner = C45Classifier(numeric=numeric) if c45 else ID3Classifier("gini", numeric=numeric)
    run = grow_by_windowing(frame, y, window, seed, add, learner)
    assert len(run.rounds[0].window) == min(window, len(y))
    for step in run.rounds:
        predicted = learner.fit(frame, y, step.window).predict(frame)
        wrong = set(np.flatnonzero(predicted != np.array(y)))
        assert (step.tree.predict(frame) == predicted).all()
        assert step.tree.root_.rows.tolist() == step.window.tolist()
        assert set(step.added) <= set(step.exceptions) == wrong - set(step.window)
        assert len(step.added) == min(len(step.exceptions), add or len(step.window))
    for step, following in pairwise(run.rounds):
        assert following.window.tolist() == sorted([*step.window, *step.added])
    assert not len(run.rounds[-1].exceptions)


def test_a_part_of_the_table_is_enough_and_the_seed_chooses_it():
    table = TABLES["tic-tac-toe"].read()
    first, again, other = (grow_by_windowing(table.X, table.y, 20, seed) for seed in (1, 1, 2))
    assert windows(first) == windows(again) != windows(other)
    assert len(first.rounds[-1].window) < len(table.y)
    assert (first.tree.predict(table.X) == np.asarray(table.y)).all()


def test_one_row_at_a_time_does_not_go_on_for_ever():
    run = grow_by_windowing(*noise(2000), add=1)
    added = [len(step.added) for step in run.rounds]
    assert added[:26] == [1] * 25 + [29]
    assert [step.hurried for step in run.rounds[:26]] == [False] * 25 + [True]
    assert len(added) <= windowing.MOST_ROUNDS


@pytest.mark.parametrize(("limit", "value"), [("MOST_ROUNDS", 4), ("MOST_KEPT", 500)])
def test_at_a_limit_the_window_becomes_the_whole_table(monkeypatch, limit, value):
    monkeypatch.setattr(windowing, limit, value)
    *_, giving_up, last = rounds = grow_by_windowing(*noise(2000)).rounds
    assert [step for step in rounds if step.took_all] == [giving_up]
    assert len(last.window) == 2000
    assert len(rounds) <= windowing.MOST_ROUNDS


@pytest.mark.parametrize("mistake", [{"window": 0}, {"add": 0}, {"seed": -1}, {"window": 1.5}])
def test_bad_settings_are_named(mistake):
    with pytest.raises(InputError, match=next(iter(mistake))):
        grow_by_windowing(*letters("py qn"), **mistake)


def test_rows_that_are_held_out_take_no_part():
    run = grow_by_windowing(*noise(200), rows=range(0, 200, 2))
    assert {row % 2 for step in run.rounds for row in [*step.window, *step.exceptions]} == {0}


def test_a_regression_tree_has_no_exceptions_to_add():
    with pytest.raises(InputError, match="needs classes"):
        grow_by_windowing(*noise(20), learner=CARTRegressor())
