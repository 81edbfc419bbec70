import json

import pytest

from mlcore.data.samples import TABLES
from playground.cli import main


@pytest.fixture
def run(tmp_path, capsys):
    def run_on(content, command, *flags):
        (tmp_path / "table.csv").write_bytes(content)
        status = main([command, str(tmp_path / "table.csv"), *flags])
        return status, *capsys.readouterr()

    return run_on


FOUR = b"x,y,class\n1,1.1,A\n1,1,A\n0,0,B\n0,0.1,B\n"


def test_knn(run):
    status, out, err = run(FOUR, "knn", "--query", "0.7,0.7", "--query", "-0.3,0.3", "-k", "2")
    assert status == 0 and err.startswith("note: The class column is class.\n")
    assert "Q1 is A, by 2 votes to 0" in out and "0.424" in out and "Q2 is B" in out


def test_the_target_can_be_made_classes_or_a_number(run):
    prices = b"size,price\n1.5,10.5\n2.5,20.5\n7.5,70.25\n8.5,90.75\n"
    asked = ("knn", "--query", "1.9", "-k", "2")
    assert "Q1 is 15.5" in run(prices, *asked)[1]
    _, out, err = run(prices, *asked, "--predict", "class")
    assert "Q1 is 10.5" in out and "as a number" not in err
    marks = b"size,mark\n1.5,1\n2.5,2\n7.5,1\n8.5,2\n"
    assert "Q1 is 1.5" in run(marks, *asked, "--predict", "number")[1]
    assert "1.5" in run(marks, "tree", "--max-depth", "0", "--predict", "number")[1]


def test_a_query_follows_the_order_of_the_columns_asked_for(run):
    _, out, _ = run(FOUR, "knn", "--columns", "y,x", "--query", "1.1,1", "-k", "1")
    assert "0.000" in out


def test_every_row_votes_beyond_the_planes_limit(run):
    rows = "".join(f"{n}.5,0.5,{'B' if n == 24_999 else 'A'}\n" for n in range(25_000))
    _, out, _ = run(f"x,y,class\n{rows}".encode(), "knn", "--query", "25000,0", "-k", "1")
    assert "Q1 is B" in out and "25000" in out


@pytest.mark.parametrize(
    ("content", "arguments", "cause"),
    [
        (FOUR, ["knn", "--query", "1"], "one number for each"),
        (FOUR, ["knn", "--query", "1,1", "-p", "0.5"], "1 or more"),
        (FOUR, ["knn", "--query", "1,1", "-k", "0"], "k must be"),
        (FOUR, ["tree", "--columns", "x,z"], "no column z"),
        (b"", ["tree"], "empty"),
    ],
)
def test_errors_go_to_stderr(run, content, arguments, cause):
    status, out, err = run(content, *arguments)
    assert (status, out) == (1, "") and cause in err


def test_tree_formats_and_notes(run):
    content = TABLES["weather-day"].content()
    status, out, err = run(content, "tree")
    assert status == 0 and out.startswith("Outlook = Sunny") and "Day" in err
    assert "Outlook" in str(json.loads(run(content, "tree", "--format", "json")[1]))
    for form, sign in [
        ("markdown", "\\frac"),
        ("html", "<math"),
        ("dot", "digraph"),
        ("python", "def "),
    ]:
        assert sign in run(content, "tree", "--format", form)[1]


@pytest.mark.parametrize("command", [["knn", "--query", "1,1"], ["tree"]])
def test_output_goes_to_a_file_but_never_over_the_table(run, tmp_path, command):
    table = FOUR.replace(b"A", "是".encode())
    assert run(table, *command, "--output", str(tmp_path / "out.txt"))[:2] == (0, "")
    assert (tmp_path / "out.txt").read_text("utf-8") == run(table, *command)[1]
    for path, cause in [("table.csv", "the table itself"), ("no/out.txt", "cannot be written")]:
        status, _, err = run(table, *command, "--output", str(tmp_path / path))
        assert status == 1 and cause in err
    assert (tmp_path / "table.csv").read_bytes() == table
