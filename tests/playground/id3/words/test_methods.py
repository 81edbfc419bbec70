"""The working of C4.5, CART, regression and pruning, against figures found in other ways."""

import math
import re

import pytest
from scipy.stats import chi2_contingency

from playground.document.blocks import Formula, Grid
from playground.document.render import to_html, to_markdown, to_text
from playground.id3.exports.solution import solution
from playground.id3.figures.charts import threshold_figure
from playground.id3.words import NOTATIONS, candidates_grid, node_rows, node_verdict, node_working
from playground.id3.words.listings import tree_text
from playground.id3.words.pruning import pruning_step, sequence_grid
from playground.id3.words.verdicts import trace_verdict, trace_working
from tests.playground.id3.tables import GAPS, GOLF, STEPS, VARIANTS


def said(document):
    return " ".join(to_text(document).split())


def evaluated(pieces):
    """Work out a typeset sum afresh, as a student checking it would."""
    text = " ".join(pieces).removeprefix("= ").replace(r"\text{−}", "-")
    for tex, python in {r"\times": "*", r"\left": "", r"\right": "", "[": "(", "]": ")"}.items():
        text = text.replace(tex, python)
    text = re.sub(r"\\log_2 (\d+)", r"log2(\1)", re.sub(r"\^\{(.+?)\}", r"^(\1)", text))
    while (simpler := re.sub(r"\\frac\{([^{}]+)\}\{([^{}]+)\}", r"((\1)/(\2))", text)) != text:
        text = simpler
    text = text.replace(r"\log_2", "* log2").replace("^", "**").replace("{", "(").replace("}", ")")
    names = {"log2": math.log2, "sqrt": math.sqrt, "max": lambda *shares: max(shares)}
    return eval(text.replace("\\", ""), names)


@pytest.mark.parametrize("name", VARIANTS)
def test_every_line_of_every_solution_adds_up(subject_of, name):
    source, settings = VARIANTS[name]
    sums = [
        block
        for block in solution(subject_of(source, **settings))
        if isinstance(block, Formula) and len(block.pieces) > 1
    ]
    whole = [formula for formula in sums if "cdots" not in "".join(formula.pieces)]
    assert len(whole) > 10
    for formula in whole:
        *terms, answer = formula.pieces
        wanted = pytest.approx(evaluated([answer]), abs=0.0021, rel=0.003)
        assert evaluated(terms) == wanted, formula


def test_gini_shows_gini_and_the_error_rate_shows_errors(grown):
    _, tree = grown("weather", criterion="gini")
    shown = said(candidates_grid(tree, tree.root_))
    assert "Gini(T) = 0.459" in shown and "Outlook 0.343 0.116" in shown and "Info" not in shown
    _, tree = grown("weather", criterion="error")
    shown = said(node_working(tree, tree.root_, attributes=["Outlook"]))
    assert "Error(T) = 1 − max(5/14,9/14) = 0.357" in shown
    assert "ΔError(Outlook, T) = 0.357 − 0.286 = 0.071" in shown


def test_li_hangs_subscripts_are_real(grown):
    _, tree = grown("weather", criterion="gain_ratio")
    working = node_working(tree, tree.root_, NOTATIONS["li-hang"], ["Wind"])
    for written in (to_html(working), to_markdown(working)):
        assert "H<sub>Wind</sub>(D)" in written and "g<sub>R</sub>(D, Wind)" in written
    assert "H_Wind(D)" in to_text(working)


def test_quinlans_missing_outlook(grown):
    """C4.5: Programs for Machine Learning, section 3.1."""
    table, tree = grown(GAPS, method="c45")
    shown = said(node_working(tree, tree.root_, attributes=["outlook"]))
    assert "Gain(outlook, T) = 13/14 × (0.961 − 0.747) = 0.199" in shown
    assert "− 1/14 log2 1/14 = 1.809" in shown
    table, tree = grown(GAPS, missing="fractional", forced={(): "outlook"})
    grid, *_ = node_rows(table, tree.node(1))
    assert (grid.header[-1], grid.rows[-1][0], grid.rows[-1][-1]) == ("Weight", "12", "0.385")


def test_a_row_is_shared_when_it_is_classified(grown):
    _, tree = grown(GOLF, method="c45")
    trace = tree.trace({"outlook": "?", "temperature": 70, "humidity": 90, "windy": "TRUE"})
    assert trace_verdict(trace).startswith("no. The row has no outlook, which is asked at the root")
    shown = said(trace_working(tree, trace))
    assert "Share of no = 0.357 × 1.000 + 0.286 × 0.000 + 0.357 × 1.000 = 0.714" in shown


def test_c45_says_what_it_dropped_and_charged(grown):
    _, tree = grown(GOLF, method="c45")
    shown = said([*candidates_grid(tree, tree.root_), *node_working(tree, tree.root_)])
    assert "charge takes all the gain: temperature and humidity" in shown
    assert "The average gain is 0.147. Dropped for a gain below it: windy." in shown
    assert f"among 9 thresholds = (log2 9)/14 = {math.log2(9) / 14:.3f}" in shown
    assert "at least the average gain" in node_verdict(tree, tree.root_)


def test_every_grouping_and_threshold_is_in_the_solution(subject_of):
    grids = [b for b in solution(subject_of(GOLF, method="cart")) if isinstance(b, Grid)]
    tried = {grid.header[0]: grid for grid in reversed(grids)}
    assert {row[0] for row in tried["Groups of outlook"].rows} == {
        "{sunny} | {overcast, rainy}",
        "{sunny, overcast} | {rainy}",
        "{sunny, rainy} | {overcast}",
    }
    values = sorted({int(line.split(",")[1]) for line in GOLF.splitlines()[1:]})
    midpoints = [(low + high) / 2 for low, high in zip(values, values[1:], strict=False)]  # noqa: RUF007
    assert [float(row[0]) for row in tried["Threshold of temperature"].rows] == midpoints


def test_li_hangs_regression(grown):
    """The book has 6.5, with means 6.24 and 8.91 and a squared error of 1.93."""
    _, tree = grown(STEPS, method="cart", max_depth=1)
    shown = said(node_working(tree, tree.root_))
    assert "≤ 6.5: Mean(T₁) = 1/6 × [5.56 + 5.7 + 5.91 + 6.4 + 6.8 + 7.05] = 6.237" in shown
    assert "= 8.913" in shown and re.search(r"Var\(x, T\) = .* = 0.193 ", shown)
    assert "takes the mean of its 6 rows: 6.237" in node_verdict(tree, tree.node(1))


@pytest.mark.parametrize(
    ("settings", "reason"),
    [
        ({"min_samples_split": 6}, "A node needs 6 rows to be split"),
        ({"min_samples_leaf": 3}, "enough rows, at least 3 each"),
        ({"use": "pruned", "pruning": "chi_square", "significance": 0.02}, "was pruned"),
    ],
)
def test_a_leaf_says_why_it_is_one(grown, settings, reason):
    _, tree = grown("weather", **settings)
    leaf = next(node for node in tree.nodes() if node.is_leaf and node.errors)
    assert reason in node_verdict(tree, leaf)


def test_pessimistic_steps_are_quinlans(lab_of):
    """His three leaves of 6, 9 and 1 rows are expected to make 3.273 errors."""
    rows = "n,democrat\n" * 6 + "y,democrat\n" * 9 + "u,republican\n"
    shown = said(pruning_step(lab_of("vote,party\n" + rows, pruning="pessimistic").pruning(), 0))
    assert "Subtree = 1.238 + 1.285 + 0.750 = 3.273" in shown
    assert "to make 2.476" in shown and "is pruned" in shown


def test_chi_square_steps_are_scipys(lab_of):
    shown = said(pruning_step(lab_of("weather", pruning="chi_square", max_depth=1).pruning(), 0))
    statistic, p, _, expected = chi2_contingency([[3, 2], [0, 4], [2, 3]])
    assert f"χ² = {statistic:.3f} with 2 degrees of freedom, and p = {p:.4f}" in shown
    assert "Sunny 3 2 5" in shown and "Sunny {:.3f} {:.3f} 5".format(*expected[0]) in shown


def test_the_sequence_of_alphas_is_scikit_learns(lab_of):
    from sklearn.tree import DecisionTreeRegressor

    lab = lab_of(STEPS, method="cart")
    alphas = DecisionTreeRegressor().cost_complexity_pruning_path(lab.table.X, lab.y).ccp_alphas
    [grid] = sequence_grid(lab.grown, lab.alpha_sequence(), 0)
    assert [float(row[0]) for row in grid.rows] == pytest.approx(alphas, rel=1e-3)
    assert [row[-1] for row in grid.rows].count("least error") == 1


def test_the_sequence_says_that_it_counts_no_empty_leaf(lab_of):
    lab = lab_of("restaurant", pruning="cost_complexity")
    [grid] = sequence_grid(lab.grown, lab.alpha_sequence(), 0)
    with_rows = sum(node.is_leaf for node in lab.grown.nodes(empty=False))
    assert with_rows < lab.grown.n_leaves_
    assert (grid.header[1], grid.rows[0][1]) == ("Leaves with rows", str(with_rows))


def test_a_threshold_keeps_its_unit(grown):
    _, tree = grown("Income,class\n$125K,no\n$100K,no\n$95K,yes\n$85K,yes\n")
    assert "Split on Income at $97.5K" in node_verdict(tree, tree.root_)
    assert tree_text(tree).startswith("Income ≤ $97.5K → yes")
    assert tree.node(1).condition == ("Income", "<=", 97.5)


@pytest.mark.parametrize("method", ["id3", "c45", "cart"])
@pytest.mark.parametrize("held_out", ["split", "rows"])
def test_a_unit_shows_with_every_threshold_of_a_node(lab_of, method, held_out):
    rows = "".join(f"{150 + 2 * n} cm,{60 + 10 * n}K,{'ab'[n // 4]}\n" for n in range(8))
    lab = lab_of(f"Height,Income,class\n{rows}", method=method, held_out=held_out, test_rows="1")
    tree, root = lab.tree, lab.tree.root_
    assert re.search(r"Height at 15[67] cm", node_verdict(tree, root))
    candidates = to_text(candidates_grid(tree, root))
    assert re.search(r"15[67] cm", candidates)
    assert re.search(r"9[05]K", candidates)
    curve = threshold_figure(tree, root.tried("Income"), "Income")
    assert re.search(r"Best: 9[05]K", str(curve))
