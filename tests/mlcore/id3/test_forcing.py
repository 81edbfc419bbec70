import pandas as pd
import pytest

from mlcore.data.samples import TABLES
from mlcore.id3 import ID3Classifier
from tests.mlcore.id3.by_hand import letters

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
        {SUNNY: "Outlook"},
        {(("Outlook", "Foggy"),): None},
        {(("Wind", "Sunny"),): None},
        {(("Outlook", "Overcast"),): "Wind"},
        {(("Outlook", "Overcast"), ("Outlook", "Sunny")): None},
    ],
)
def test_a_choice_that_does_not_apply_is_ignored(forced):
    assert outline(weather(forced)) == outline(weather(None))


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
