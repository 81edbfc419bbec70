"""Rows with more on their line than the cells: numbers, arrows, names, remarks and LaTeX."""

import pytest

from mlcore.data import ReadError, read_new_rows, read_table, write_table
from tests.mlcore.data.reading.test_typed import POINTS, read, rows_of

WEATHER = [
    ["east wind", "hot", "no"],
    ["rain", "mild", "yes"],
    ["east wind", "mild", "no"],
    ["rain", "hot", "yes"],
]
NAMES = ("sky", "heat", "class")


def typed(form, rows, ending="\n"):
    return "".join(form.format(*row, n=n) + ending for n, row in enumerate(rows, 1))


@pytest.mark.parametrize("rows", [POINTS, WEATHER], ids=["points", "weather"])
@pytest.mark.parametrize(
    ("header", "form", "said"),
    [
        ("{}, {}, {}", "{}, {}, {}  # row {n}, it's odd", "Remarks"),
        ("{},{},{}", "{},{},{} #checked", "Remarks"),
        ("{};{};{}", "{};{};{}; // checked", "Remarks"),
        ("{}\t{}\t{}", "{}\t{}\t{}\t% checked", "Remarks"),
        ("{}, {}, {}", "{}, {}, {};", "“;”"),
        ("{}  {}  {};", "{}  {}  {};", "“;”"),
        ("{}, {} -> {}", "{}, {} -> {}", "“->”"),
        ("{},{},{}", "{},{}=>{}", "“=>”"),
        ("{}; {}; {}", "{}; {}; → {}", "“→”"),
        ("{}  {}  {}", "{}  {} --> {}", "“-->”"),
        ("{}, {}, {}", "{}, {}: {}", "“:”"),
        ("{}, {}, {}", "{n}. {}, {}, {}", "“1.”"),
        ("{}  {}  {}", "{n}) {}  {}  {}", "“1)”"),
        ("{},{},{}", "({n}){},{},{}", "“(1)”"),
        ("{}, {}, {}", "Day {n}: {}, {}, {}", "“Day 1:”"),
        ("{}, {}, {}", "- {}, {}, {}", "“-”"),
        ("{}, {}, {}", '{n}. "{}", {} -> {};  # a -> b', "“->”"),
        ("{} & {} & {}", "{} & {} & {}", "LaTeX"),
        (r"{} & {} & {} \\ \hline", r"{} & {} & {} \\", "LaTeX"),
        (
            r"\textbf{{{}}}&{{\bf {}}}&${}$\\",
            "\\hline\n${}$&{}&\\emph{{{}}}\\\\[2pt] % ok",
            "LaTeX",
        ),
    ],
)
def test_the_same_rows_whatever_is_round_them(rows, header, form, said):
    for top, ending in (("", "\n"), (header.format(*NAMES) + "\r\n", "\r\n")):
        text = top + typed(form, rows, ending)
        table = read(text)
        assert rows_of(table) == rows
        assert (table.names == NAMES) == bool(top)
        assert any(said in note for note in table.notes)
        assert rows_of(read_table(text.encode(), table.options)) == rows


@pytest.mark.parametrize("rows", [POINTS, WEATHER], ids=["points", "weather"])
@pytest.mark.parametrize(
    "form",
    [
        "sky={}, heat={}, class={}",
        "sky={},heat={},class={}",
        "sky: {}; heat: {}; class: {};",
        'sky = "{}" heat = {} class = {}',
        "(sky={}, heat={}, class={})",
        "{{sky: {}, heat: {}, class: {}}}",
        "{n}. sky={}, heat={} -> class={}  # checked",
    ],
)
def test_named_cells_give_the_header(rows, form):
    table = read(typed(form, rows))
    assert (table.names, rows_of(table)) == (NAMES, rows)
    assert any("a column's name and a value" in note for note in table.notes)


def test_named_cells_may_change_places_or_be_absent():
    table = read("x1=1, x2=2 -> A\nX2=3, x1=$40,000 -> B\nx1=5, x2=6\n")
    assert rows_of(table) == [[1, 2, "A"], [40000, 3, "B"]]
    assert table.unlabelled.to_numpy().tolist() == [[5, 6]]
    assert read_new_rows(b"x2: 7, x1: 8", table).X.to_numpy().tolist() == [[8, 7]]


def test_a_whole_latex_table():
    table = read(r"""
        \begin{table}[h]
        \centering
        \caption{Loans, R \& D}
        \begin{tabular}{@{}l|r|c@{}}
        \toprule
        \multicolumn{1}{c}{\textbf{Age}} & Loan & R\&D \\ \midrule
        $\leq 30$ & \$40{,}000 & no \\
        $>30$ & \$900 & yes \\ $>30$ & \$1{,}500 & no
        \bottomrule
        \end{tabular}
        \end{table}""")
    assert table.names == ("Age", "Loan", "R&D")
    assert rows_of(table) == [["≤ 30", 40000, "no"], [">30", 900, "yes"], [">30", 1500, "no"]]


@pytest.mark.parametrize(
    ("text", "rows"),
    [
        ("x,y,c\n1,2,A\n3,4,B # odd\n", [[1, 2, "A"], [3, 4, "B"]]),
        ("(1, 2) A # near\n(3, 4) B # far\n", [[1, 2, "A"], [3, 4, "B"]]),
        ("1. (wet, hot, no)\n2. (dry, hot, yes)\n", [["wet", "hot", "no"], ["dry", "hot", "yes"]]),
        ("x; y; c\n1,5; 2,5 -> A\n3,5; 4 -> B\n", [[1.5, 2.5, "A"], [3.5, 4, "B"]]),
        ("A: 1, 2\nA: 2, 5.5\nB: 3, 4\n", [[1, 2, "A"], [2, 5.5, "A"], [3, 4, "B"]]),
        ("25, $40,000 -> N\n35, $900 -> Y\n45, $80 ->\n", [[25, 40000, "N"], [35, 900, "Y"]]),
        ("(wet, hot) -> no\n(dry, hot) -> yes", [["wet", "hot", "no"], ["dry", "hot", "yes"]]),
        ("a. wet, no\nb. dry, yes\nc. wet, no", [["wet", "no"], ["dry", "yes"], ["wet", "no"]]),
        ("1 - wet, no\n2 - dry, yes\n3 - wet, no", [["wet", "no"], ["dry", "yes"], ["wet", "no"]]),
        ("1,2,A; 2,3,A; 5,6,B;", [[1, 2, "A"], [2, 3, "A"], [5, 6, "B"]]),
        ("sky -> go\nlight rain -> no\nsun -> yes\n", [["light rain", "no"], ["sun", "yes"]]),
    ],
)
def test_trimmings_beside_other_forms(text, rows):
    assert rows_of(read(text)) == rows


@pytest.mark.parametrize(
    ("text", "first"),
    [
        ("Flat,Go\nApt # 4,no\nApt # 5,yes\n", ["Apt # 4", "no"]),
        ("Sky,Total # sold\nwet,few\ndry,many\n", ["wet", "few"]),
        ('Sky,Go\nwet,"no # way"\ndry,"yes;"\n', ["wet", "no # way"]),
        ("Sky,Bus\nwet,line #4\ndry,line #5\n", ["wet", "line #4"]),
        ("Age,Go\n1 - 5,no\n6 - 9,yes\n", ["1 - 5", "no"]),
        ("Sky,Go\n(none),no (late)\n(some),yes (early)\n", ["(none)", "no (late)"]),
        ("Route,Go\nA->B,no\nB->C,yes\n", ["A->B", "no"]),
        ("Risk,Go\n1. low,no\n2. high,yes\n1. low,no\n", ["1. low", "no"]),
        ("1. 5. A\n2. 3. B\n3. 4.5 B\n4. 4. B\n", [1, 5, "A"]),
        ("- 1.5 a\n+ 2.5 b\n- 3.5 a\n", ["-", 1.5, "a"]),
        ("Sky;Go;\nwet;no;\ndry;yes;\n", ["wet", "no"]),
        ("Firm,Go\nB & Q,no\nM & S,yes\n", ["B & Q", "no"]),
        ("If,And,Go\na=1,b=2,no\na=2,c=2,yes\na=2,b=1,no\n", ["a=1", "b=2", "no"]),
        (
            "age<=30, pay>=5, no\nage>30, pay>=5, yes\nage<=30, pay>=5, no",
            ["age<=30", "pay>=5", "no"],
        ),
    ],
)
def test_values_that_only_look_like_trimmings(text, first):
    table = read(text)
    assert rows_of(table)[0] == first
    assert not [note for note in table.notes if note.topic == "shape"]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("x=1, y=2, c=A\nx=2, z=3, c=B\n", "Line 2 has “z”"),
        ("a, b -> p\nc, d -> q\na, d\nc, b -> q\n", "Line 3 has 2 cells"),
        ("x=1, y=2, c=A\nx=2, x=3, c=B\n", "Line 2 has “x”"),
        ("x=1, y=2, A\nx=2, y=3, B\nx=2, y=5, B\nthe end\n", "Line 4 has “the end”"),
        ("a & b \\\\\n\\multirow{2}{*}{x} & p \\\\\n & q \\\\\n", "Line 2 has a .multirow"),
    ],
)
def test_what_cannot_be_told_is_refused_by_its_line(text, cause):
    with pytest.raises(ReadError, match=cause):
        read(text)


@pytest.mark.parametrize(
    "row", ["{n}) a,x,p # q", "- a,x -> y,p", "a=1,b={n},p", "a & b,x,p \\\\", "D{n}: a,x,p;"]
)
def test_a_table_read_as_it_stands_keeps_its_cells_in_a_download(row):
    text = typed(row, [()] * 3)
    table = read(
        text, shape="rows", separator=",", header=True, columns=(row.format(n=1).split(",")[0],)
    )
    assert table.cells.to_numpy().tolist() == [line.split(",") for line in text.splitlines()[1:]]
    again = read_table(write_table(table.cells, table.schema))
    assert again.cells.equals(table.cells)


def test_one_row_with_decimal_commas_is_not_cut_into_rows():
    table = read("x;y;c\n1,5;2,5;A\n3,5;4,5;B\n")
    assert read_new_rows(b"1,5; 2,5", table).X.to_numpy().tolist() == [[1.5, 2.5]]


@pytest.mark.parametrize(
    ("text", "targets"),
    [
        ("1, red, no  # first\n2, blue, yes\n3, red, no", ["no", "yes", "no"]),
        (
            "1. 5 cm, red -> no # first\n2. 7 cm, tan -> yes\n3. 6 cm, red -> no",
            ["no", "yes", "no"],
        ),
        ("1,2,3.5 // first\n2,1,4.5\n3,3,6.5", ["3.5", "4.5", "6.5"]),
        ("1 2 3.5 # first\n2 1 4.5\n3 3 6.5", ["3.5", "4.5", "6.5"]),
    ],
)
def test_a_remark_on_the_first_row_alone_is_dropped(text, targets):
    table = read_table(text.encode())
    assert table.y.tolist() == targets
    assert any("Remarks" in note for note in table.notes)
