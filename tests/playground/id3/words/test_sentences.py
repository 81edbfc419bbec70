import numpy as np
import pytest

from mlcore import Table, read_table
from mlcore.data.samples import TABLES
from mlcore.id3 import ID3Classifier, grow_by_windowing, prune
from playground.id3.words import (
    node_title,
    node_verdict,
    pruning_verdict,
    trace_verdict,
    tree_summary,
)
from playground.id3.words.needs import needs
from playground.id3.words.windowing import round_verdict

FULL = (("Patrons", "Full"),)


@pytest.mark.parametrize(
    ("source", "settings", "index", "words"),
    [
        ("weather", {}, 0, "Gain(Outlook, T) = 0.247, the highest."),
        ("weather", {}, 2, "All 3 rows are No, so the node is pure"),
        ("restaurant", {}, 2, "and WaitEstimate tie at 0.252; the leftmost column is taken."),
        ("restaurant", {}, 4, "majority of the node above: Yes. No and Yes tie"),
        ("restaurant", {"forced": {FULL: "Price"}}, 2, "tie, and the leftmost is Hungry."),
        ("weather", {"forced": {(): "Wind"}}, 0, "0.048. The best test is Outlook, with 0.247."),
        ("weather", {"forced": {(): None}}, 0, "You chose to stop here"),
        ("weather", {"max_depth": 1}, 1, "limit of 1 is reached, so the leaf takes No, with 3"),
        ("xor", {}, 0, "Nothing is gained here, but growth goes on"),
        ("xor", {"stop_at_zero_gain": True}, 0, "False and True tie for the majority"),
        ("temperatures", {}, 0, "Temperature at 54: Gain(Temperature, T) = 0.459"),
        ("x,c\n0.5,a\n1.5,b\n2.5,a\n", {}, 0, "The thresholds 1 and 2 tie; the lowest is taken."),
        ("x,c\nu,a\nu,b\nv,b\n", {}, 1, "No attribute is left"),
    ],
)
def test_verdicts_name_the_rule_that_was_needed(grown, source, settings, index, words):
    _, tree = grown(source, **settings)
    assert words in node_verdict(tree, tree.node(index))


def test_title_and_summary(grown):
    _, tree = grown("restaurant")
    assert node_title(tree.node(3)) == "Patrons = Full and Hungry = Yes"
    assert "4 decisions and 8 leaves (1 empty)" in tree_summary(tree)


def test_traces_flag_a_value_never_seen(grown):
    _, tree = grown("weather")
    row = {"Outlook": "Sunny", "Temperature": "Hot", "Humidity": "High", "Wind": "Weak"}
    assert trace_verdict(tree.trace(row)) == "No, because Outlook = Sunny and Humidity = High."
    unseen = trace_verdict(tree.trace(row | {"Humidity": "Damp"}))
    assert "stops where Outlook = Sunny" in unseen and "Humidity was never seen" in unseen


def test_needs(grown):
    contradiction, thin = needs(*grown("x,c\nu,a\nv,b\nu,b\nu,a\n"))
    assert "rows 1, 3 and 4" in contradiction
    assert "75.0%" in contradiction
    assert thin.startswith("1 of 2 leaves rests")
    assert needs(*grown("x,c\n" + "u,a\nv,b\n" * 3)) == []
    measured = "x,c\n" + "".join(f"{'uv'[i % 2]},{i}.5\n" for i in range(20))
    table = read_table(measured.encode())
    table = Table.of(
        table.cells, table.schema.with_role("c", "target").with_column("c", kind="category")
    )
    assert "c looks like a measurement" in needs(table, ID3Classifier().fit(table.X, table.y))[0]


def test_windowing_rounds_name_their_rows(grown):
    table, _ = grown("weather")
    run = grow_by_windowing(table.X, table.y)
    first = run.rounds[0]
    window = "{}, {}, {} and {}".format(*first.window + 1)
    assert f"A window of 4 rows (rows {window})" in round_verdict(table, run, 0)
    assert f"10 rows outside, it gets {len(first.exceptions)} wrong" in round_verdict(table, run, 0)
    assert round_verdict(table, run, -1).endswith("so windowing ends.")


@pytest.mark.parametrize(("strict", "words"), [(False, "no worse"), (True, "needs a gain")])
def test_pruning_steps_never_speak_of_test_rows(strict, words):
    sample = TABLES["watermelon-pruning"]
    table, held_out = sample.read(), list(sample.held_out)
    tree = ID3Classifier().fit(table.X, table.y, np.setdiff1d(range(17), held_out))
    pruning = prune(tree, table.X.iloc[held_out], table.y.iloc[held_out], strict)
    sentences = [pruning_verdict(pruning, number) for number in range(len(pruning.steps))]
    assert "The leaf does better, so the subtree is pruned." in sentences[0]
    assert words in sentences[1]
    assert sentences[-1].endswith("5 of 7 pruning rows right.")
    assert not any("test" in sentence for sentence in sentences)
