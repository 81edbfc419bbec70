import math

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from mlcore import InputError
from mlcore.knn import KDTree, KNNClassifier

LI_HANG = [(2, 3), (5, 4), (9, 6), (4, 7), (8, 1), (7, 2)]


def tree_of(X, **settings):
    return KDTree(KNNClassifier(**settings).fit(X, [0] * len(X)))


def test_li_hangs_tree():
    nodes = list(tree_of(LI_HANG).nodes())
    assert [LI_HANG[node.row] for node in nodes] == [(7, 2), (5, 4), (9, 6), (2, 3), (4, 7), (8, 1)]
    assert [node.axis for node in nodes] == [0, 1, 1, 0, 0, 0]
    assert nodes[4].cell.tolist() == [[-math.inf, 4], [7, math.inf]]


def test_li_hangs_search():
    search = tree_of(LI_HANG, k=1).search([3, 4.5])
    assert [(step.kind, LI_HANG[step.node.row]) for step in search.steps] == [
        ("descend", (7, 2)),
        ("descend", (5, 4)),
        ("measure", (4, 7)),
        ("measure", (5, 4)),
        ("cross", (2, 3)),
        ("measure", (2, 3)),
        ("measure", (7, 2)),
        ("skip", (9, 6)),
    ]
    radii = [step.radius for step in search.steps if step.kind == "measure"]
    assert radii == pytest.approx(np.sqrt([7.25, 4.25, 3.25, 3.25]))
    assert [search.nearest_of_first(n).tolist() for n in range(4)] == [[], [3], [1], [0]]


@given(seed=st.integers(0, 1000), size=st.integers(1, 70), columns=st.integers(1, 3))
def test_the_tree_is_that_of_plain_recursion(seed, size, columns):
    X = np.random.default_rng(seed).integers(5, size=(size, columns))

    def plain(rows, depth=0):
        rows, middle = sorted(rows, key=lambda row: (X[row, depth % columns], row)), len(rows) // 2
        sides = (
            plain(side, depth + 1) if side else None for side in (rows[:middle], rows[middle + 1 :])
        )
        return rows[middle], *sides

    def ours(node):
        return node and (node.row, *map(ours, node.children))

    assert ours(tree_of(X).root) == plain(range(size))


@given(
    seed=st.integers(0, 1000),
    size=st.integers(1, 70),
    k=st.integers(1, 6),
    p=st.sampled_from([1, 2, 3, math.inf]),
    scale=st.sampled_from(["none", "standard"]),
    ties=st.sampled_from(["all", "first"]),
    metric=st.sampled_from(["minkowski", "gower"]),
)
def test_the_neighbours_are_those_of_explain(seed, size, k, p, scale, ties, metric):
    random = np.random.default_rng(seed)
    X = pd.DataFrame(random.integers(8, size=(size + 1, 1 + seed % 3)) / 10)
    if seed % 2:
        X["kind"] = random.choice(["a", "b"], size + 1)
    tree, query = tree_of(X[1:], k=k, p=p, scale=scale, ties=ties, metric=metric), list(X.iloc[0])
    search = tree.search(query)
    assert search.neighbours.tolist() == tree.knn.explain(query).neighbours.tolist()
    skipped = [step.node.rows for step in search.steps if step.kind == "skip"]
    assert sorted(np.concatenate([search.measured, *skipped])) == list(range(size))


def test_few_of_many_points_are_measured():
    X = np.random.default_rng(0).random((5000, 2))
    assert len(tree_of(X).search([0.5, 0.5]).measured) < 60


def test_what_a_tree_cannot_cut_is_said():
    with pytest.raises(InputError, match="Cosine"):
        tree_of(LI_HANG, metric="cosine")
    with pytest.raises(InputError, match="columns of numbers"):
        tree_of([["a"], ["b"]])
