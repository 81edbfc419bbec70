import csv
import io
import json
import re
from xml.etree import ElementTree

import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from mlcore.data.reading import ReadOptions, read_table
from mlcore.data.samples import TABLES
from mlcore.id3 import ID3Classifier
from playground.id3.exports import EXPORTS, Subject

VALUES = ['say "hi"', "it's", "two\nlines", "back\\", "<script>&amp;", "{x}", "是", "?", '"""']
HEADER = ['a "b"', "c\\d'", "x", '"""<i>']
COLUMNS = ReadOptions(header=True, separator=",", columns=tuple(HEADER[:3]), target=HEADER[3])


def grown(table, **settings):
    return table, ID3Classifier(numeric=table.numeric, **settings).fit(table.X, table.y)


def awkward(rows):
    file = io.StringIO()
    csv.writer(file, quoting=csv.QUOTE_ALL).writerows([HEADER, *rows])
    return grown(read_table(file.getvalue().encode(), COLUMNS))


def exported(name, table, tree):
    return EXPORTS[name].write(Subject(table, tree)).decode()


def python_function(table, tree):
    namespace = {}
    exec(exported("python", table, tree), namespace)
    return namespace["predict"]


def rows_of(values, numbers):
    cells = st.sampled_from(values), st.sampled_from(values), st.sampled_from(numbers)
    return st.lists(st.tuples(*cells, st.sampled_from(VALUES[:3])), min_size=4, max_size=25)


@settings(max_examples=30)
@given(
    rows_of(VALUES, [-1.5, 0.1, 0.2, 7.25, ""]),
    rows_of([*VALUES, "new", "", None], [-9, 0.15, 0.15000000000000002, 7.25, "?", None]),
)
def test_the_python_function_agrees_with_predict(training, new):
    table, tree = awkward(training)
    frame = pd.DataFrame([row[:3] for row in [*training, *new]], columns=HEADER[:3], dtype=object)
    predict = python_function(table, tree)
    assert [predict(row) for row in frame.to_dict("records")] == list(tree.predict(frame))


def test_a_tree_hundreds_of_levels_deep_exports_in_every_format():
    text = "x,c\n" + "".join(f"{i}.5,{'ab'[i % 2]}\n" for i in range(400))
    table, tree = grown(read_table(text.encode()))
    assert tree.depth_ == 399
    assert list(map(python_function(table, tree), table.X.to_dict("records"))) == list(table.y)
    assert len(json.loads(exported("json", table, tree))["nodes"]) == 799
    assert all(len(exported(name, table, tree)) < 1_000_000 for name in EXPORTS)
    assert max(map(len, exported("rules", table, tree).splitlines())) < 60


def test_a_node_with_thousands_of_branches_compiles():
    text = "v,c\n" + "".join(f"w{i % 4000}x,{'ab'[i % 2]}\n" for i in range(8000))
    assert python_function(*grown(read_table(text.encode())))({"v": "w3999x"}) == "b"


def test_text_and_rules():
    weather = grown(TABLES["weather"].read())
    assert exported("text", *weather).splitlines()[:4] == [
        "Outlook = Sunny",
        "|  Humidity = High → No (3 rows)",
        "|  Humidity = Normal → Yes (2 rows)",
        "Outlook = Overcast → Yes (4 rows)",
    ]
    rules = exported("rules", *weather).splitlines()
    assert len(rules) == 5
    assert rules[-1] == "IF Outlook = Rain and Wind = Strong THEN PlayTennis = No (2 rows)"


def test_json_holds_enough_to_classify():
    table, tree = grown(TABLES["restaurant"].read())
    nodes = json.loads(exported("json", table, tree))["nodes"]
    assert nodes[0]["gain"] == pytest.approx(0.540852, abs=1e-6)
    for row, label in zip(table.X.to_dict("records"), table.y, strict=True):
        node = nodes[0]
        while "children" in node:
            children = (nodes[child] for child in node["children"])
            [node] = [c for c in children if c["condition"]["value"] == row[node["attribute"]]]
        assert node["label"] == label


@pytest.fixture
def marked_up():
    return awkward([(value, "k", 1.5, VALUES[n % 5]) for n, value in enumerate(VALUES * 2)])


def test_dot_strings_are_closed_and_escaped(marked_up):
    statements = exported("dot", *marked_up).splitlines()[3:-2]
    assert len(statements) == 2 * marked_up[1].n_nodes_ - 1
    for line in statements:
        assert re.fullmatch(r'[^"]+label="([^"\\]|\\["\\n])*"[^"]*\]', line)


def test_svg_and_html_keep_text_as_text(marked_up):
    svg = ElementTree.fromstring(exported("svg", *marked_up))
    assert {"<script>&amp;", 'say "hi"', "back\\", "是"} <= set(svg.itertext())
    page = exported("html", *marked_up)
    assert page.count("<svg") == 1
    assert not re.search(r"<script|<i>|var\(--", page)


@pytest.mark.parametrize("name", EXPORTS)
def test_a_lone_leaf_exports(name):
    assert "Yes" in exported(name, *grown(TABLES["weather"].read(), max_depth=0))
