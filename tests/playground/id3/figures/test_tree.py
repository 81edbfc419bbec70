import html
import json
import re
from collections import defaultdict
from itertools import combinations, pairwise

import pandas as pd
import plotly.graph_objects as go
import pytest
from hypothesis import given
from hypothesis import strategies as st

from mlcore import read_table
from mlcore.data.samples import TABLES
from mlcore.id3 import CARTRegressor, ID3Classifier
from playground.charts.style import ACCENT, class_styles
from playground.id3.figures.tree import Palette, preview_figure, top_for, tree_figure, tree_svg
from playground.id3.figures.tree.lettering import text_width, wrap
from playground.id3.figures.tree.rows import training_rows
from playground.id3.figures.tree.tidy import GAP, tidy
from playground.id3.words.notation import DEFAULT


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


def dots(figure):
    """Each node's dots, by row."""
    trace, found = figure["data"][-2], defaultdict(dict)
    for n, (node, row) in enumerate(trace["customdata"]):
        look = {name: trace["marker"][name][n] for name in ("size", "color", "symbol")}
        if row >= 0:
            found[node].setdefault(row, look | {"x": trace["x"][n], "y": trace["y"][n]})
    return found


def path_to(node):
    return {step.index: 1 for step in node.lineage}


def text_boxes(figure):
    trace = figure["data"][-1]
    fonts = trace["textfont"]["size"], trace["textfont"]["weight"]
    for text, x, y, size, weight in zip(texts(figure), trace["x"], trace["y"], *fonts, strict=True):
        half = text_width(text, size, weight > 400) / 2
        yield x - half, y - 1 - size / 2, x + half, y - 1 + size / 2


def segments(figure):
    for trace in figure["data"][:-2]:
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
    # A fold button lies on top of the branches, and hides them.
    bare = [word for word, text in zip(words, texts(figure), strict=True) if text != "−"]
    assert not [(line, word) for line in segments(figure) for word in bare if overlap(line, word)]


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
        lit=path_to(tree.node(data.draw(nodes))),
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
def test_textbook_trees_are_whole_and_legible_in_the_box(name):
    tree = grown(name)
    figure = tree_figure(tree, selected=0)
    go.Figure(figure)
    assert_tidy(figure)
    assert len(targets(figure)) == tree.n_nodes_
    assert not targets(figure, "toggle")
    assert figure["layout"]["width"] <= 660
    assert figure["layout"]["height"] <= 660


def test_what_is_written():
    figure = tree_figure(grown("weather"))
    assert texts(figure)[:6] == ["No", "Yes", "Outlook", "Gain 0.247", "5", "9"]
    assert targets(figure)[2]["label"] == "Humidity = High: leaf No; 3 rows: 3 No"
    assert "GainRatio 0.156" in texts(tree_figure(grown("weather", criterion="gain_ratio")))
    assert {"≤ 54", "> 54"} <= set(texts(tree_figure(grown("temperatures"))))
    assert "Yes" in texts(tree_figure(grown("weather", max_depth=0)))[2:]


def test_only_empty_branches_are_dashed():
    def dashes(name):
        return {trace["line"]["dash"] for trace in tree_figure(grown(name))["data"][:-2]}

    assert dashes("weather") == {"solid"}
    assert len(dashes("restaurant")) == 2


def test_classes_name_and_colour_the_labels():
    tree = ID3Classifier().fit(pd.DataFrame({"x": ["a", "b"]}), [0, 2])
    figure = tree_figure(tree, classes=["Stay in", "Unused", "Red"])
    assert texts(figure)[:2] == ["Stay in", "Red"]
    assert dots(figure)[0][1]["color"] == class_styles(["Red"])[0].colour
    assert targets(figure)[0]["label"].endswith("1 Stay in and 1 Red")


def test_each_row_is_a_dot_of_its_class_inside_each_of_its_nodes():
    table, figure = TABLES["weather"].read(), tree_figure(grown("weather"))
    found, styles = dots(figure), dict(zip(["No", "Yes"], class_styles("ab"), strict=True))
    assert sorted(found[1]) == [0, 1, 7, 8, 10]  # the sunny days
    for node, box in targets(figure).items():
        assert len({(dot["x"], dot["y"]) for dot in found[node].values()}) == len(found[node]) > 0
        for row, dot in found[node].items():
            style = styles[table.y.iloc[row]]
            assert (dot["color"], dot["symbol"]) == (style.colour, style.symbol)
            assert 0 < dot["x"] - box["x"] < box["width"]
            assert 0 < dot["y"] - box["y"] < box["height"]


def test_above_a_hundred_rows_a_node_has_a_bar_and_branches_follow_shares():
    tree = ID3Classifier().fit(pd.DataFrame({"x": [*"a" * 150, *"b" * 50]}), [0] * 150 + [1] * 50)
    figure = tree_figure(tree)
    assert {node: len(rows) for node, rows in dots(figure).items()} == {2: 50}
    thick, thin = (trace["x"][-2] - trace["x"][0] for trace in figure["data"][:2])
    assert thick == pytest.approx(3 * thin, abs=0.3)


def test_the_start_shows_all_rows_and_no_answer():
    figure = tree_figure(grown("weather"), step=-1)
    assert len(dots(figure)[0]) == 14
    assert not re.search("Outlook|Gain|Sunny", json.dumps(figure))


def test_poured_rows_stand_in_for_training_rows_and_wrong_ones_are_ringed():
    X = TABLES["weather"].read().X.iloc[[0, 2, 8]]
    figure = tree_figure(grown("weather"), poured=(X, pd.Series(["Yes", "Yes", "Maybe"])))
    found = dots(figure)
    assert {node: sorted(rows) for node, rows in found.items()} == {
        **{0: [0, 1, 2], 1: [0, 2], 2: [0], 3: [2], 4: [1]}
    }
    assert {row for row, dot in found[0].items() if dot["symbol"] == "circle-open"} == {0, 2}
    assert targets(figure)[0]["label"].endswith("2 wrong")


def test_a_preview_regroups_the_rows_and_its_areas_are_the_entropies():
    tree = grown("weather")
    root, palette = tree.root_, Palette.of(tree)
    split = root.candidates["Humidity"]
    figure = preview_figure(tree, root, split, training_rows(root, palette), palette, DEFAULT)
    assert sorted(dots(figure)[1]) == [0, 1, 2, 3, 7, 11, 13]
    assert {"Entropy before: 0.940", "Entropy after: 0.788", "0.985", "0.592"} <= set(texts(figure))
    xs, ys = figure["data"][-3]["x"], figure["data"][-3]["y"]
    before, *after = ((xs[n + 2] - xs[n]) * (ys[n + 2] - ys[n]) for n in range(0, len(xs), 5))
    assert sum(after) / before == pytest.approx(0.788 / 0.940, abs=0.02)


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
    for step in range(-1, tree.n_nodes_):
        figure = tree_figure(tree, step=step)
        reached = {n.index for n in tree.nodes() if n.index == 0 or n.parent.index <= step}
        assert places(figure).keys() == reached
        for node, place in places(figure).items():
            assert place == pytest.approx(final[node], abs=1)
            assert ("not decided" in targets(figure)[node]["label"]) == (node > step)


def test_a_big_tree_opens_folded_and_unfolds(big):
    figure = tree_figure(big)
    assert_tidy(figure)
    assert figure["layout"]["width"] * 0.68 <= 590
    assert figure["layout"]["height"] * 0.68 <= 580
    folded = next(n for n, t in targets(figure, "toggle").items() if t["label"][:2] == "Un")
    node = big.node(folded)
    assert f"+ {node.size - 1} nodes" in texts(figure)
    added = targets(tree_figure(big, toggled={folded})).keys() - targets(figure).keys()
    assert added == {child.index for child in node.children}
    assert targets(tree_figure(big, toggled={0})).keys() == {0}


def test_selected_and_lit_nodes_are_always_in_view(big):
    deepest = max(big.nodes(), key=lambda node: node.depth)
    path = path_to(deepest)
    assert deepest.index in targets(tree_figure(big, selected=deepest.index))
    figure = tree_figure(big, lit=path, toggled={0})
    assert set(path) <= targets(figure).keys()
    assert ACCENT in json.dumps(figure)
    assert ACCENT not in json.dumps(tree_figure(big))


def test_a_very_deep_tree_stays_small():
    frame = pd.DataFrame({"x": [i + 0.5 for i in range(400)]})
    tree = ID3Classifier().fit(frame, ["a", "b"] * 200)
    top = top_for(tree, 700)
    figure = tree_figure(tree, top=top, selected=700)
    assert 700 in targets(figure)
    above = targets(figure, "up")[top]["top"]
    assert tree.node(above) in tree.node(top).lineage[:-1]
    assert len(targets(tree_figure(tree, lit=path_to(tree.node(700))))) < 30
    assert len(targets(figure)) < 25
    assert f"↑ {tree.node(top).depth} levels above" in texts(figure)
    assert top_for(tree, top + 1, top) == top
    assert top_for(tree, 3, top) == 0


@pytest.fixture(scope="module")
def bushy():
    frame = pd.DataFrame({"v": [f"v{i}" for i in range(130)]})
    return ID3Classifier().fit(frame, [i % 50 for i in range(130)])


def test_many_branches_come_a_page_at_a_time(bushy):
    figure, seen = tree_figure(bushy), set()
    assert_tidy(figure)
    assert {"90 more branches", "+45 more"} <= set(texts(figure))
    while later := targets(figure, "later"):
        assert len(targets(figure)) == 41
        seen |= targets(figure).keys()
        figure = tree_figure(bushy, pages={0: later[0]["page"]})
    assert seen | targets(figure).keys() == set(range(131))
    assert targets(figure, "earlier")[0]["label"] == "Show 120 earlier branches"
    assert 99 in targets(tree_figure(bushy, selected=99))
    assert 99 in targets(tree_figure(bushy, selected=99, pages={0: 0}))


@pytest.mark.parametrize("printed", [False, True])
def test_a_file_wraps_many_branches_to_the_width_of_a_page(bushy, printed):
    svg = tree_svg(bushy, "Bushy", printed=printed)
    drawn = re.findall(r">v(\d+)<", svg)
    assert drawn == [str(n) for n in range(len(drawn))]
    width, height = map(float, re.search(r'viewBox="0 0 (\S+) (\S+?)"', svg).groups())
    assert width < 950
    if printed:
        assert f"{130 - len(drawn)} more branches" in svg
        assert len(drawn) > 40 and height < 1.3 * width
    else:
        assert len(drawn) == 130


def test_a_shared_row_is_a_part_of_a_dot_in_each_branch():
    frame = pd.DataFrame({"x": ["a", "a", "a", "b", "?"]})
    tree = ID3Classifier(missing="fractional").fit(frame, [*"pppqp"])
    found = dots(figure := tree_figure(tree))
    areas = [(found[node][4]["size"] / found[0][4]["size"]) ** 2 for node in (1, 2)]
    assert areas == pytest.approx([0.75, 0.25], abs=0.02)
    assert {"3.75", "0.25"} <= set(texts(figure))
    lit = {node.index: share for node, share in tree.trace({"x": "?"}).visits}
    assert {"0.750 of the row", "0.250 of the row"} <= set(texts(tree_figure(tree, lit=lit)))
    poured = dots(tree_figure(tree, poured=(frame.tail(1), pd.Series(["p"]))))
    assert poured[0][0]["size"] > poured[1][0]["size"] > poured[2][0]["size"]


def test_a_threshold_keeps_its_unit():
    table = read_table(b"Income,Cheat\n125K,No\n100K,No\n95K,Yes\n85K,Yes\n")
    tree = ID3Classifier().fit(table.X, table.y)
    assert {"≤ 97.5K", "> 97.5K"} <= set(texts(tree_figure(tree)))
    assert "≤ 97.5K" in tree_svg(tree, "Cheats")


def test_groups_are_written_on_their_branches():
    assert {"{Sunny, Rain}", "Overcast"} <= set(
        texts(tree_figure(grown("weather", splits="binary")))
    )


def test_a_regression_node_spreads_its_rows_by_their_numbers():
    y = [4.5, 4.75, 4.91, 5.34, 5.8, 7.05, 7.9, 8.23, 8.7, 9]
    figure = tree_figure(CARTRegressor(max_depth=1).fit(pd.DataFrame({"x": range(1, 11)}), y))
    assert_tidy(figure)
    assert {"mean 6.618", "5.060", "8.176"} <= set(texts(figure))
    across = [dots(figure)[0][row]["x"] for row in range(10)]
    assert across == sorted(across) and len(set(across)) > 4
