import csv
import io
import json
import re
from xml.etree import ElementTree

import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from mlcore import InputError
from mlcore.data.reading import ReadOptions, read_table
from mlcore.data.samples import TABLES
from mlcore.id3 import ID3Classifier
from playground.id3.exports import EXPORTS, Subject
from tests.playground.id3.tables import GAPS, GOLF, VARIANTS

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


@pytest.mark.parametrize("name", VARIANTS)
def test_every_method_exports_in_every_format(subject_of, name):
    source, settings = VARIANTS[name]
    subject = subject_of(source, **settings)
    files = {form: export.text(subject) for form, export in EXPORTS.items()}
    assert len(json.loads(files["json"])["nodes"]) == subject.tree.n_nodes_
    assert files["rules"].count("IF ") == subject.tree.n_leaves_
    assert all(subject.name in files[form] for form in files.keys() - {"text", "rules"})
    assert not any(
        re.search("[\ufdd0\ufdd1]|\\bnan\\b", files[f]) for f in files.keys() - {"python"}
    )


def test_j48s_own_form(subject_of):
    assert EXPORTS["j48"].text(subject_of(GOLF, method="c45")).splitlines()[3:] == [
        "outlook = sunny",
        "|   humidity <= 75: yes (2.0)",
        "|   humidity > 75: no (3.0)",
        "outlook = overcast: yes (4.0)",
        "outlook = rainy",
        "|   windy = FALSE: yes (3.0)",
        "|   windy = TRUE: no (2.0)",
        "",
        "Number of Leaves  : \t5",
        "",
        "Size of the tree : \t8",
    ]
    assert "\n: yes (14.0/5.0)\n" in EXPORTS["j48"].text(subject_of(GOLF, max_depth=0))
    shared = subject_of(GAPS, missing="fractional", max_depth=1)
    assert "outlook = sunny: no (5.38/2.38)" in EXPORTS["j48"].text(shared)


def test_empty_branches_by_the_million_are_counted_and_not_listed(subject_of):
    rows = (f"a{n // 2}x,b{(n + 1) // 2 % 1000}x,{'pq'[n % 2]}\n" for n in range(2000))
    subject = subject_of("a,b,class\n" + "".join(rows))
    assert subject.tree.n_empty_ == 998_000
    files = {form: EXPORTS[form].text(subject) for form in EXPORTS.keys() - {"svg"}}
    assert all(len(text) < 3_000_000 for text in files.values())
    assert all("998,000 branches" in files[form] for form in ("text", "rules", "dot", "j48"))
    record = json.loads(files["json"])
    assert record["empty_branches_left_out"] == 998_000
    assert record["nodes"][record["nodes"][1]["children"][1]]["label"] == "q"


def test_a_long_label_is_written_once():
    label = "long " * 190 + "name"
    text = "x,class\n" + "".join(f"{n}.5,{label if n % 2 else 'short'}\n" for n in range(100))
    table, tree = grown(read_table(text.encode()))
    assert all(exported(name, table, tree).count(label) <= 2 for name in EXPORTS.keys() - {"svg"})
    assert python_function(table, tree)({"x": 1.5}) == label
    record = json.loads(exported("json", table, tree))
    assert {record["long_texts"].get(n["label"], "short") for n in record["nodes"]} == {
        label,
        "short",
    }


def test_groups_past_the_limit_are_refused(subject_of, monkeypatch):
    subject = subject_of(GOLF, method="cart")
    monkeypatch.setattr("playground.id3.exports.MOST_GROUPED", 2)
    with pytest.raises(InputError, match="Set a depth limit"):
        EXPORTS["json"].write(subject)
    assert b"outlook" in EXPORTS["html"].write(subject)
