from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.stats import chi2_contingency, norm
from sklearn.tree import DecisionTreeClassifier

from mlcore import InputError
from mlcore.evaluation import stratified_folds
from mlcore.id3 import (
    PRUNINGS,
    C45Classifier,
    CARTClassifier,
    CARTRegressor,
    ID3Classifier,
    accuracy_by_size,
    cost_complexity_path,
    cross_validate_path,
    estimated_errors,
    learner,
    prune,
    prune_chi_square,
    prune_cost_complexity,
    prune_pessimistic,
)
from tests.mlcore.id3.by_hand import visits
from tests.mlcore.id3.tables import briefly, letters, problems, tables

OF_CLASSES = problems(["gain", "c45", "error"], min_rows=8, max_depth=None)


def halves(table):
    frame, y, numeric = table
    half = len(y) // 2
    return (frame[:half], y[:half]), (frame[half:], y[half:]), numeric


def with_leaves_at(nodes, training, numeric):
    """The same tree reached another way: grown afresh, with these nodes forced to be leaves."""
    return ID3Classifier(numeric=numeric, forced={n.path: None for n in nodes}).fit(*training)


def right(tree, frame, y):
    return int((tree.predict(frame) == np.array(y)).sum())


def outline(tree):
    return [
        (n.path, n.size, n.label, n.threshold, n.rows.tolist(), [c.index for c in n.children])
        for n in tree.nodes()
    ]


@briefly
@given(tables(min_rows=2), st.booleans())
def test_each_step_is_what_trying_the_leaf_shows(table, strict):
    training, held_out, numeric = halves(table)
    tree = with_leaves_at([], training, numeric)
    before = outline(tree)
    pruning = prune(tree, *held_out, strict=strict)
    passed = [n.index for _, row in held_out[0].iterrows() for n, *_ in visits(tree.root_, row)]
    cut, current = [], tree
    for done, step in enumerate(pruning.steps, 1):
        node = tree.node(step.node)
        tried = with_leaves_at([*cut, node], training, numeric)
        change = right(tried, *held_out) - right(current, *held_out)
        assert step.right_as_leaf - step.right_as_subtree == change
        assert step.pruned == (change > 0 if strict else change >= 0)
        assert step.n_rows == passed.count(step.node)
        if step.pruned:
            cut, current = [*cut, node], tried
        assert step.right_overall == right(current, *held_out)
        assert outline(pruning.tree_after(done)) == outline(current)
    assert len(pruning.steps) == tree.n_decisions_
    assert pruning.right_before == right(tree, *held_out)
    assert pruning.right_after == right(pruning.tree, *held_out)
    assert outline(tree) == before


def test_a_pruned_node_says_so_and_keeps_its_working():
    tree = ID3Classifier().fit(*letters("py py qn"))
    root = prune(tree, *letters("qy")).tree.root_
    assert (root.stop, root.attribute, root.gains) == ("pruned", None, tree.root_.gains)


@briefly
@given(tables(min_rows=2))
def test_accuracy_by_size_is_that_of_each_smaller_tree(table):
    training, test, numeric = halves(table)
    tree = with_leaves_at([], training, numeric)
    decisions = sorted((n for n in tree.nodes() if not n.is_leaf), key=lambda n: n.depth)
    trees = [with_leaves_at(decisions[i:], training, numeric) for i in range(len(decisions) + 1)]
    curve = accuracy_by_size(tree, *test)
    assert curve.sizes.tolist() == [smaller.n_nodes_ for smaller in trees]
    for accuracies, (frame, y) in [(curve.training, training), (curve.test, test)]:
        assert accuracies == pytest.approx([right(t, frame, y) / len(y) for t in trees])


def test_bad_input_is_named():
    frame, y = letters("py qn")
    tree = ID3Classifier().fit(frame, y)
    with pytest.raises(InputError, match="no held-out rows"):
        prune(tree, frame[:0], [])
    with pytest.raises(InputError, match="from 0 to 1"):
        prune(tree, frame, y).tree_after(2)


def leaves(node, cut):
    """The leaves that hold rows, once the nodes with these indices are leaves."""
    if node.is_leaf or node.index in cut:
        return [node]
    return [leaf for child in node.filled_children for leaf in leaves(child, cut)]


def assert_cut_at(pruning, cut):
    expected = leaves(pruning.unpruned.root_, cut)
    found = leaves(pruning.tree.root_, ())
    assert [(n.path, n.label) for n in found] == [(n.path, n.label) for n in expected]
    for ours, theirs in zip(found, expected, strict=True):
        assert ours.weights == pytest.approx(theirs.weights)


@briefly
@given(problems(["variance", "gini"], min_rows=8, max_depth=None))
def test_held_out_errors_count_shared_rows_in_parts_and_numbers_squared(problem):
    frame, y, settings = problem
    tree = learner(settings).fit(frame, y, rows=range(0, len(y), 2))

    def errors(tree):
        ends = [
            (n.label, y[at], w)
            for at in range(1, len(y), 2)
            for n, w, stops in visits(tree.root_, frame.iloc[at])
            if stops
        ]
        return sum(w * ((a - b) ** 2 if settings.regression else a != b) for a, b, w in ends)

    pruning = prune(tree, frame[1::2], y[1::2])
    assert [pruning.errors_before, pruning.errors_after] == pytest.approx(
        [errors(tree), errors(pruning.tree)]
    )
    assert pruning.errors_after <= pruning.errors_before + 1e-9
    mean = errors(tree) / len(y[1::2])
    last = accuracy_by_size(tree, frame[1::2], y[1::2]).test[-1]
    assert last == pytest.approx(mean**0.5 if settings.regression else 1 - mean, abs=1e-6)


def test_estimated_errors_are_quinlans():
    assert estimated_errors([6, 9, 1], 0) == pytest.approx([1.238, 1.285, 0.75], abs=1e-3)
    assert estimated_errors(16, 1) == pytest.approx(2.476, abs=1e-3)
    none, half, one = estimated_errors(10, [0, 0.5, 1])
    assert half == pytest.approx((none + one) / 2)
    assert estimated_errors(2, 1.6) == 2
    # The upper limit is the rate from which the one that was seen lies z deviations away.
    rate = estimated_errors(40, 7, 0.1) / 40
    assert (rate - 7.5 / 40) / (rate * (1 - rate) / 40) ** 0.5 == pytest.approx(norm.isf(0.1))


@briefly
@given(OF_CLASSES, st.sampled_from([0.01, 0.25, 0.5]))
def test_pessimistic_steps_compare_a_leaf_with_the_leaves_below(problem, confidence):
    frame, y, settings = problem
    tree = learner(settings).fit(frame, y)
    pruning, cut = prune_pessimistic(tree, confidence), set()
    decisions = sorted((n for n in tree.nodes() if not n.is_leaf), key=lambda n: -n.depth)
    for node, step in zip(decisions, pruning.steps, strict=True):
        as_leaf, *below = (
            estimated_errors(n.weight, n.errors, confidence) for n in [node, *leaves(node, cut)]
        )
        assert (step.node, step.weight, step.errors) == (node.index, node.weight, node.errors)
        assert [step.as_leaf, step.as_subtree, sum(step.below)] == pytest.approx(
            [as_leaf, sum(below), sum(below)]
        )
        assert step.pruned == (as_leaf <= sum(below) + 0.1)
        cut |= {node.index} if step.pruned else set()
    assert_cut_at(pruning, cut)
    assert str(learner(replace(settings, confidence=confidence)).fit(frame, y)) == str(pruning.tree)


@briefly
@given(OF_CLASSES, st.sampled_from([0.05, 0.3]))
def test_chi_square_steps_are_scipys(problem, significance):
    frame, y, settings = problem
    tree = learner(settings).fit(frame, y)
    pruning, cut = prune_chi_square(tree, significance), set()
    steps = iter(pruning.steps)
    for node in sorted((n for n in tree.nodes() if not n.is_leaf), key=lambda n: -n.depth):
        if leaves(node, cut) == list(node.filled_children):
            step, present = next(steps), node.counts > 0
            observed = np.array([child.counts[present] for child in node.filled_children])
            test = chi2_contingency(observed, correction=False)
            assert (step.node, step.degrees) == (node.index, test.dof)
            assert [step.statistic, step.p_value] == pytest.approx(
                [test.statistic, test.pvalue], abs=1e-6
            )
            assert step.expected[:, present] == pytest.approx(test.expected_freq)
            assert step.pruned == (test.pvalue > significance)
            cut |= {node.index} if step.pruned else set()
    assert next(steps, None) is None
    assert_cut_at(pruning, cut)


@briefly
@given(problems(min_rows=8, max_depth=None), st.sampled_from([0.001, 0.03, 0.1, 100]))
def test_each_cost_complexity_step_takes_the_weakest_link(problem, alpha):
    frame, y, settings = problem
    tree = learner(settings).fit(frame, y)
    pruning, cut = prune_cost_complexity(tree, alpha), set()

    def cost(nodes):
        return sum(node.impurity * node.weight for node in nodes) / len(y)

    def strengths():
        above = {n for leaf in leaves(tree.root_, cut) for n in leaf.lineage[:-1]}
        return {
            n.index: (cost([n]) - cost(leaves(n, cut))) / (len(leaves(n, cut)) - 1) for n in above
        }

    for step in pruning.steps:
        links, node = strengths(), tree.node(step.node)
        assert [links[step.node], min(links.values())] == pytest.approx([step.alpha] * 2, abs=1e-9)
        assert [step.cost_as_leaf, step.cost_as_subtree, step.n_leaves] == pytest.approx(
            [cost([node]), cost(leaves(node, cut)), len(leaves(node, cut))]
        )
        cut |= {step.node} if step.pruned else set()
        left = leaves(tree.root_, cut)
        assert (step.leaves_after, step.cost_after) == pytest.approx((len(left), cost(left)))
        assert step.pruned == (step.alpha <= alpha + 1e-9)
    assert all(strength > alpha for strength in strengths().values())
    assert_cut_at(pruning, cut)


def test_the_cost_complexity_path_is_scikit_learns():
    rng = np.random.default_rng(0)
    points = rng.integers(0, 10**5, (600, 3)) / 8
    y = points[:, 0] + points[:, 1] + rng.normal(0, 3000, 600) > 12_000
    path = cost_complexity_path(CARTClassifier(min_samples_leaf=9).fit(points, y))
    peer = DecisionTreeClassifier(min_samples_leaf=9, random_state=0).cost_complexity_pruning_path(
        points, y
    )
    assert path.alphas == pytest.approx(peer.ccp_alphas)
    assert path.costs == pytest.approx(peer.impurities)


@briefly
@given(problems(["gini", "error", "variance"], min_rows=6, missing="branch", max_depth=None))
def test_cross_validating_the_path_is_refitting_at_each_alpha(problem):
    frame, y, settings = problem
    tree = learner(settings).fit(frame, y)
    found = cross_validate_path(tree, 3, seed=1)
    alphas, folds = (
        found.path.alphas,
        stratified_folds([0] * len(y) if settings.regression else y, 3, 1),
    )
    sizes = [len(prune_cost_complexity(tree, alpha).tree.rules(empty=False)) for alpha in alphas]
    assert found.path.n_leaves.tolist() == sizes
    losses = np.empty((len(alphas), len(y)))
    for fold in range(3):
        grown, actual = learner(settings).fit(frame, y, folds != fold), np.array(y)[folds == fold]
        for at, alpha in enumerate([*(alphas[:-1] * alphas[1:]) ** 0.5, 1e9]):
            said = prune_cost_complexity(grown, alpha).tree.predict(frame[folds == fold])
            losses[at, folds == fold] = (
                (said - actual) ** 2 if settings.regression else said != actual
            )
    assert found.errors == pytest.approx(losses.mean(1), abs=1e-9)
    by_fold = [losses[:, folds == fold].mean(1) for fold in range(3)]
    assert found.standard_errors == pytest.approx(np.std(by_fold, 0, ddof=1) / 3**0.5, abs=1e-9)
    assert found.errors[found.best] == pytest.approx(found.errors.min())
    within = found.errors <= found.errors[found.best] + found.standard_errors[found.best] + 1e-9
    assert found.one_se == within.nonzero()[0].max()


def test_a_tree_that_prunes_itself_keeps_the_grown_tree_and_the_steps():
    tree = C45Classifier(min_samples_leaf=1).fit(*letters("nd " * 6 + "yd " * 9 + "ur " * 5))
    assert (tree.grown_.n_leaves_, tree.n_leaves_, tree.pruning_.n_pruned) == (3, 3, 0)
    tree.set_params(confidence=0.01).fit(*letters("nd " * 6 + "yd " * 9 + "ur"))
    assert (tree.grown_.n_leaves_, tree.n_leaves_, tree.root_.stop) == (3, 1, "pruned")


@pytest.mark.parametrize("method", PRUNINGS.values(), ids=PRUNINGS)
def test_each_record_describes_its_method(method):
    frame, y = letters("p1 p1 q2 q2")
    arguments = (frame, y) * method.held_out
    settings = {method.parameter: method.default}
    assert len(method.prune(ID3Classifier().fit(frame, y), *arguments, **settings).steps) == 1
    assert not method.prune(ID3Classifier(max_depth=0).fit(frame, y), *arguments, **settings).steps
    if method.regression:
        assert (
            method.prune(CARTRegressor().fit(frame, y), *arguments, **settings).tree.n_leaves_ == 2
        )
    else:
        with pytest.raises(InputError, match="predicts a number"):
            method.prune(CARTRegressor().fit(frame, y), *arguments, **settings)
    if not method.held_out:
        with pytest.raises(InputError, match=method.parameter):
            method.prune(ID3Classifier().fit(frame, y), -1)
