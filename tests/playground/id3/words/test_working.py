import math
import re

import pytest

from playground.document.blocks import Formula, Heading, Remark
from playground.document.render import to_html, to_text
from playground.id3.exports import Subject
from playground.id3.exports.solution import solution as solution_of
from playground.id3.words import (
    NOTATIONS,
    candidates_grid,
    division,
    node_rows,
    node_working,
)


def solution(table, tree, notation=NOTATIONS["info"]):
    return solution_of(Subject(table, tree, notation=notation))


def lines(document):
    return [line for line in to_text(document).splitlines() if line]


def evaluated(pieces):
    """Work out a typeset sum afresh, as a student checking it would."""
    text = " ".join(pieces).removeprefix("= ").replace(r"\times", "*").replace("^", "**")
    text = re.sub(r"\\frac\{(.+?)\}\{(.+?)\}", r"(\1/\2)", text)
    text = text.replace(r"\log_2", "* log2").replace(r"\left", "").replace(r"\right", "")
    return eval(text, {"log2": math.log2})


def test_the_weather_root_reads_like_the_book(grown):
    _, tree = grown("weather")
    assert lines(node_working(tree, tree.root_, attributes=["Outlook"])) == [
        "Info(T) = −5/14 log2 5/14 − 9/14 log2 9/14 = 0.940",
        "Outlook",
        "-------",
        "Sunny: Info(T₁) = −3/5 log2 3/5 − 2/5 log2 2/5 = 0.971",
        "Overcast: Info(T₂) = −4/4 log2 4/4 = 0.000",
        "Rain: Info(T₃) = −2/5 log2 2/5 − 3/5 log2 3/5 = 0.971",
        "Info(Outlook, T) = 5/14 × 0.971 + 4/14 × 0.000 + 5/14 × 0.971 = 0.694",
        "Gain(Outlook, T) = 0.940 − 0.694 = 0.247",
        "Rounding along the way, as books often do, gives 0.246. Without that it is 0.246750.",
    ]


def test_rounding_is_remarked_on_only_where_it_matters(grown):
    _, tree = grown("weather")
    remarks = [block.text for block in node_working(tree, tree.root_) if isinstance(block, Remark)]
    assert [re.search(r"gives (\S+)\.", remark)[1] for remark in remarks] == ["0.246", "0.151"]


@pytest.mark.parametrize("criterion", ["gain", "gain_ratio", "gini"])
@pytest.mark.parametrize("name", ["restaurant", "contact-lenses", "temperatures"])
def test_every_line_adds_up(grown, name, criterion):
    _, tree = grown(name, criterion=criterion)
    blocks = [block for node in tree.nodes() for block in node_working(tree, node)]
    formulas = [block for block in blocks if isinstance(block, Formula)]
    assert len(formulas) > 10
    for formula in formulas:
        *terms, answer = formula.pieces
        assert evaluated(terms) == pytest.approx(evaluated([answer]), abs=0.0016), formula


@pytest.mark.parametrize(
    ("notation", "symbol"),
    [
        ("info", "Info(Patrons, T)"),
        ("mitchell", "Gain(S, Patrons)"),
        ("russell-norvig", "Remainder(Patrons)"),
        ("li-hang", "g(D, Patrons)"),
    ],
)
def test_notations(grown, notation, symbol):
    document = solution(*grown("restaurant", criterion="gain_ratio"), NOTATIONS[notation])
    assert f"<bdi>{symbol}</bdi>" in to_html(document)
    assert "\\" not in to_text(document)


def test_users_text_never_reaches_latex(grown):
    table, tree = grown("{X}\\q,c\n{T}$,a\n\\q,b\n{T}$,a\n")
    formulas = [block for block in solution(table, tree) if isinstance(block, Formula)]
    assert "Gain({X}\\q, T)" in [formula.name for formula in formulas]
    assert not any(re.search(r"\\q|\$", "".join(formula.pieces)) for formula in formulas)


def test_candidates_show_gain_and_the_score_that_decides(grown):
    _, tree = grown("weather-day", criterion="gain_ratio")
    info, grid, remark = candidates_grid(tree, tree.root_)
    assert info == Formula("Info(T)", ["= 0.940"])
    assert grid.rows[:2] == [
        ["Day", "0.000", "0.940", "0.247"],
        ["Outlook", "0.694", "0.247", "0.156"],
    ]
    assert "C4.5 and Weka add a filter" in remark.text
    assert grid.marked == [0]
    assert grid.bars[:2] == pytest.approx([1, 0.156 / 0.247], abs=0.003)


def test_division_and_rows(grown):
    table, tree = grown("x,c\n1.5,a\n2.5,a\n,b\n7.5,b\n9.5,b\n")
    [grid] = division(tree, tree.root_, "x")
    assert grid.rows == [["≤ 5", "2", "0", "2"], ["> 5", "0", "2", "2"], ["?", "0", "1", "1"]]
    grid, remark = node_rows(table, tree.root_, most=3)
    assert grid.rows == [["1", "1.5", "a"], ["2", "2.5", "a"], ["3", "?", "b"]]
    assert remark.text == "These are the first 3 of 5 rows."


def test_a_column_of_very_many_values_stays_short(grown):
    table, tree = grown("v,c\n" + "".join(f"w{i % 1500}x,k{i % 30}\n" for i in range(3000)))
    text = to_text(solution(table, tree))
    assert "The 16 largest of 1,500 branches" in text
    assert "the 8 largest of 30 classes" in text
    assert len(text) < 50_000


def test_a_small_solution_works_every_node_and_a_big_one_says_what_it_covers(grown):
    def steps(document):
        return [b.text for b in document if isinstance(b, Heading) and b.text.startswith("Step")]

    small, big = solution(*grown("weather")), solution(*grown("tic-tac-toe"))
    assert steps(small)[:2] == ["Step 1. The root", "Step 2. Outlook = Sunny"]
    assert len(steps(small)) == 8
    assert "too big" not in to_text(small)
    assert f"covers {len(steps(big))} of its" in to_text(big)
