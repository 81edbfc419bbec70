from dataclasses import replace

import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from mlcore.data.samples import TABLES
from mlcore.id3 import C45Classifier, ID3Classifier, learner
from tests.mlcore.id3.tables import briefly, letters, problems

SUNNY = (("Outlook", "Sunny"),)


def weather(forced, **settings):
    table = TABLES["weather"].read()
    return ID3Classifier(forced=forced, **settings).fit(table.X, table.y)


def outline(tree):
    return [(node.path, node.attribute, node.stop, node.forced) for node in tree.nodes()]


def test_a_forced_attribute_is_taken_and_the_rest_regrows():
    tree = weather({(): "Wind", (("Wind", "Strong"),): "Temperature"})
    assert [(n.path, n.attribute) for n in tree.nodes() if n.forced] == [
        ((), "Wind"),
        ((("Wind", "Strong"),), "Temperature"),
    ]
    assert {node.stop for node in tree.nodes()} <= {None, "pure", "no_rows"}


def test_a_forced_leaf_keeps_its_candidates():
    sunny = weather({SUNNY: None}).node(1)
    assert (sunny.stop, sunny.forced, sunny.label, sunny.size) == ("forced", True, "No", 1)
    assert list(sunny.candidates) == ["Temperature", "Humidity", "Wind"]


@pytest.mark.parametrize(
    "forced",
    [
        {(): "Colour"},
        {(): ("Wind", 3)},
        {(): ("Outlook", ["Sunny"])},
        {SUNNY: "Outlook"},
        {(("Outlook", "Foggy"),): None},
        {(("Wind", "Sunny"),): None},
        {(("Outlook", "Overcast"),): "Wind"},
        {(("Outlook", "Overcast"), ("Outlook", "Sunny")): None},
    ],
)
def test_a_choice_that_does_not_apply_is_ignored(forced):
    assert outline(weather(forced)) == outline(weather(None))
    assert weather(forced).unused_forced_ == list(forced)


def test_a_choice_overrules_zero_gain_but_not_the_depth_limit():
    learner = ID3Classifier(stop_at_zero_gain=True, forced={(): "c1"})
    assert learner.fit(*letters("00n 01y 10y 11n")).root_.attribute == "c1"
    assert weather({SUNNY: "Wind"}, max_depth=1).node(1).stop == "depth"


@pytest.mark.parametrize("key", ["<=", ">", "?"])
def test_paths_lead_through_thresholds(key):
    frame = pd.DataFrame({"best": list("ynynyn"), "t": [0.5, 0.5, 1.5, 1.5, None, None]})
    tree = ID3Classifier(forced={(): "t", (("t", key),): None}).fit(frame, list("ynynyn"))
    assert tree.root_.threshold == 1
    assert [node.path for node in tree.nodes() if node.stop == "forced"] == [(("t", key),)]


@briefly
@given(problems(max_depth=None, min_samples_split=2), st.randoms())
def test_every_test_that_was_tried_can_be_forced(problem, random):
    frame, y, settings = problem
    forced, tree = {}, learner(settings).fit(frame, y)
    node = tree.root_
    for _ in range(3):
        tried = [node.tried(name) for name in frame if node.candidates]
        if not (splits := [t[at] for t in tried for at in t.allowed.nonzero()[0]]):
            break
        forced[node.path] = (split := random.choice(splits)).test.choice
        tree = learner(replace(settings, forced=forced)).fit(frame, y)
        node = tree.node_at(node.path)
        assert (node.forced, node.test.conditions) == (True, split.conditions)
        assert [c.weight for c in node.children] == pytest.approx(split.shares * node.weight)
        node = random.choice(node.filled_children)
    assert tree.unused_forced_ == []


def test_a_threshold_is_taken_as_given_if_it_divides_the_rows():
    frame, y = pd.DataFrame({"t": [40, 48, 60, 72, 80, 90]}), list("nnyyyn")
    for model in (ID3Classifier(), C45Classifier(confidence=None)):
        root = model.set_params(forced={(): ["t", 75]}).fit(frame, y).root_
        assert (root.threshold, root.split.sizes.tolist()) == (75, [4, 2])
        assert model.set_params(forced={(): ("t", 90)}).fit(frame, y).unused_forced_ == [()]


def test_either_group_names_a_grouping():
    for group in (["Sunny"], ["Rain", "Overcast"]):
        tree = weather({(): ("Outlook", group)}, splits="binary")
        assert tree.root_.test.groups == (("Sunny",), ("Overcast", "Rain"))
