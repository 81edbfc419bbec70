import html
import json
from itertools import combinations, pairwise

import pandas as pd
import plotly.graph_objects as go
import pytest
from hypothesis import given
from hypothesis import strategies as st

from mlcore.data.samples import TABLES
from mlcore.id3 import ID3Classifier
from playground.charts.style import ACCENT, SHAPES, class_style
from playground.id3.figures.tree import top_for, tree_figure
from playground.id3.figures.tree.layout import GAP, tidy
from playground.id3.figures.tree.lettering import text_width, wrap

GLYPHS = {glyph for _, glyph in SHAPES}


def grown(name, **settings):
    table = TABLES[name].read()
    return ID3Classifier(numeric=table.numeric, **settings).fit(table.X, table.y)


@pytest.fixture(scope="module")
def big():
    return grown("tic-tac-toe")


def targets(figure, action="select"):
    return {t["node"]: t for t in figure["layout"]["meta"]["targets"] if t["action"] == action}


def texts(figure):
    return [html.unescape(text) for text in figure["data"][-1]["text"]]


def text_boxes(figure):
    trace = figure["data"][-1]
    fonts = trace["textfont"]["size"], trace["textfont"]["weight"]
    for text, x, y, size, weight in zip(texts(figure), trace["x"], trace["y"], *fonts, strict=True):
        half = (size if text in GLYPHS else text_width(text, size, weight > 400)) / 2
        yield x - half, y - 1 - size / 2, x + half, y - 1 + size / 2


def segments(figure):
    for trace in figure["data"][:-1]:
        for (x0, y0), (x1, y1) in pairwise(zip(trace["x"], trace["y"], strict=True)):
            if x0 is not None and x1 is not None:
                yield min(x0, x1), min(y0, y1), max(x0, x1), max(y0, y1)


def overlap(a, b):
    """By more than the rounding of coordinates."""
    return a[0] < b[2] - 0.6 and b[0] < a[2] - 0.6 and a[1] < b[3] - 0.6 and b[1] < a[3] - 0.6


def assert_tidy(figure):
    layout, words = figure["layout"], list(text_boxes(figure))
    buttons = [
        (t["x"], t["y"], t["x"] + t["width"], t["y"] + t["height"])
        for t in layout["meta"]["targets"]
    ]
    for boxes in (words, buttons):
        assert not [pair for pair in combinations(boxes, 2) if overlap(*pair)]
        for left, top, right, bottom in boxes:
            assert 0 <= left <= right <= layout["width"]
            assert 0 <= top <= bottom <= layout["height"]
    assert not [(line, word) for line in segments(figure) for word in words if overlap(line, word)]


labels = st.text("Wim 纹理ж😀<&\n-", min_size=1, max_size=70)


@st.composite
def trees(draw):
    def column():
        values = draw(st.lists(labels, min_size=2, max_size=draw(st.sampled_from([3, 9]))))
        return draw(st.lists(st.sampled_from(values), min_size=14, max_size=14))

    names = draw(st.lists(labels, min_size=3, max_size=3, unique=True))
    return ID3Classifier().fit(pd.DataFrame({name: column() for name in names}), column())


@given(trees(), st.data())
def test_nothing_overlaps_or_is_crossed(tree, data):
    nodes = st.integers(0, tree.n_nodes_ - 1)
    figure = tree_figure(
        tree,
        top=data.draw(st.just(0) | nodes),
        toggled=data.draw(st.frozensets(nodes, max_size=3)),
        selected=data.draw(st.none() | nodes),
        lit=[node.index for node in tree.node(data.draw(nodes)).lineage],
        step=data.draw(st.none() | nodes),
    )
    assert_tidy(figure)


@given(st.lists(st.tuples(st.floats(0, 1, exclude_max=True), st.integers(10, 200)), min_size=1))
def test_layout_centres_parents_and_keeps_order(nodes):
    children = {}
    for node, (share, _) in list(enumerate(nodes))[1:]:
        children.setdefault(int(share * node), []).append(node)
    widths = {node: width for node, (_, width) in enumerate(nodes)}
    centres, _ = tidy(0, children, widths)
    for parent, below in children.items():
        assert centres[parent] == pytest.approx((centres[below[0]] + centres[below[-1]]) / 2)
    level = [0]
    while level := [child for node in level for child in children.get(node, [])]:
        for a, b in pairwise(level):
            assert centres[b] - centres[a] >= (widths[a] + widths[b]) / 2 + GAP - 1e-6


def test_labels_wrap_before_they_are_cut():
    assert wrap("spore-print-color of cap", 80, 14) == ["spore-print-", "color of cap"]
    first, _, last = wrap("word " * 90 + "end 17", 80, 14)
    assert first == "word word"
    assert last.startswith("…")
    assert last.endswith("end 17")


@pytest.mark.parametrize("name", ["weather", "restaurant", "contact-lenses", "watermelon"])
def test_textbook_trees_are_whole_and_unscaled_in_the_box(name):
    tree = grown(name)
    figure = tree_figure(tree, selected=0)
    go.Figure(figure)
    assert_tidy(figure)
    assert len(targets(figure)) == tree.n_nodes_
    assert not targets(figure, "toggle")
    assert figure["layout"]["width"] <= 660
    assert figure["layout"]["height"] <= 520


def test_what_is_written():
    figure = tree_figure(grown("weather"))
    assert texts(figure)[:10] == ["●", "No", "■", "Yes", "Outlook", "Gain 0.247", *"●5■9"]
    assert targets(figure)[2]["label"] == "Humidity = High: leaf No; 3 rows: 3 No"
    assert "GainRatio 0.156" in texts(tree_figure(grown("weather", criterion="gain_ratio")))
    assert {"≤ 54", "> 54"} <= set(texts(tree_figure(grown("temperatures"))))
    assert "Yes" in texts(tree_figure(grown("weather", max_depth=0)))[4:]


def test_only_empty_branches_are_dashed():
    def dashes(name):
        return {trace["line"]["dash"] for trace in tree_figure(grown(name))["data"][:-1]}

    assert dashes("weather") == {"solid"}
    assert len(dashes("restaurant")) == 2


def test_styles_rename_and_restyle_classes():
    figure = tree_figure(grown("weather"), styles={"No": (2, "Stay in"), "Yes": (3, "Play")})
    assert texts(figure)[:4] == [class_style(2).glyph, "Stay in", class_style(3).glyph, "Play"]
    assert not {"Yes", "No"} & set(texts(figure))
    assert targets(figure)[0]["label"].endswith("5 Stay in and 9 Play")


def test_markup_is_escaped_for_plotly_and_whole_in_labels():
    long = "<a href='x'>" + "go " * 60
    tree = ID3Classifier().fit(pd.DataFrame({"<b>": ["%{y}", long]}), ["p", "q"])
    figure = tree_figure(tree)
    assert not any("<" in text or "%{" in text for text in figure["data"][-1]["text"])
    assert {"<b>", "%{y}"} <= set(texts(figure))
    assert long in targets(figure)[2]["label"]


def test_steps_reveal_nodes_in_their_final_places():
    def places(figure):
        return {n: (round(t["x"] + t["width"] / 2), t["y"]) for n, t in targets(figure).items()}

    tree = grown("restaurant")
    final = places(tree_figure(tree))
    for step in range(tree.n_nodes_):
        figure = tree_figure(tree, step=step)
        reached = {n.index for n in tree.nodes() if n.index == 0 or n.parent.index <= step}
        assert places(figure).keys() == reached
        for node, place in places(figure).items():
            assert place == pytest.approx(final[node], abs=1)
            assert ("not decided" in targets(figure)[node]["label"]) == (node > step)


def test_a_big_tree_opens_folded_and_unfolds(big):
    figure = tree_figure(big)
    assert_tidy(figure)
    assert figure["layout"]["width"] * 0.7 <= 660
    assert figure["layout"]["height"] * 0.7 <= 520
    folded = next(n for n, t in targets(figure, "toggle").items() if t["label"][:2] == "Un")
    node = big.node(folded)
    assert f"+ {node.size - 1} nodes" in texts(figure)
    added = targets(tree_figure(big, toggled={folded})).keys() - targets(figure).keys()
    assert added == {child.index for child in node.children}
    assert targets(tree_figure(big, toggled={0})).keys() == {0}


def test_selected_and_lit_nodes_are_always_in_view(big):
    deepest = max(big.nodes(), key=lambda node: node.depth)
    path = [node.index for node in deepest.lineage]
    elsewhere = big.root_.children[-1].index
    assert deepest.index in targets(tree_figure(big, selected=deepest.index, top=elsewhere))
    figure = tree_figure(big, lit=path, toggled={0})
    assert set(path) <= targets(figure).keys()
    assert ACCENT in json.dumps(figure)
    assert ACCENT not in json.dumps(tree_figure(big))


def test_a_very_deep_tree_stays_small():
    frame = pd.DataFrame({"x": [i + 0.5 for i in range(400)]})
    tree = ID3Classifier().fit(frame, ["a", "b"] * 200)
    top = top_for(tree, 700)
    figure = tree_figure(tree, top=top, selected=700)
    assert {700, tree.node(top).parent.index} <= targets(figure).keys()
    assert len(targets(figure)) < 25
    assert f"↑ {tree.node(top).depth} levels above" in texts(figure)
    assert top_for(tree, top + 1, top) == top
    assert top_for(tree, 3, top) == 0


def test_thousands_of_branches_and_many_classes_are_bounded():
    frame = pd.DataFrame({"v": [f"v{i}" for i in range(3000)]})
    figure = tree_figure(ID3Classifier().fit(frame, [i % 50 for i in range(3000)]), selected=2999)
    assert_tidy(figure)
    assert len(targets(figure)) == 41
    assert 2999 in targets(figure)
    assert {"2,960 more branches", "+45 more"} <= set(texts(figure))
