import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from mlcore import InputError
from mlcore.id3 import ID3Classifier, accuracy_by_size, prune
from tests.mlcore.id3.by_hand import letters, tables, walk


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


@given(tables(min_rows=2), st.booleans())
def test_each_step_is_what_trying_the_leaf_shows(table, strict):
    training, held_out, numeric = halves(table)
    tree = with_leaves_at([], training, numeric)
    before = outline(tree)
    pruning = prune(tree, *held_out, strict=strict)
    passed = [n.index for _, row in held_out[0].iterrows() for n in walk(tree, row)]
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
