"""Tables as people type them, paste them, and copy them from books and programs."""

import pytest

from mlcore.data import ReadError, ReadOptions, read_new_rows, read_table

POINTS = [[1, 2, "A"], [2, 3.5, "A"], [-5, 6, "B"], [7, 8, "B"]]


def read(text, **options):
    return read_table(text.encode(), ReadOptions(**options))


def rows_of(table):
    return table.X.join(table.y).to_numpy().tolist()


def each(form):
    return "".join(form.format(*row, n=n) + "\n" for n, row in enumerate(POINTS, 1))


@pytest.mark.parametrize(
    "text",
    [
        "x, y, class\n" + each("{}, {}, {}"),
        each("{}, {}, {}"),
        each("{} , {} , {}"),
        each("{}，{}，{}"),
        each("({}, {}) {}"),
        each("({},{}),{}"),
        each("[{}, {}] {}"),
        each("({}; {}) {}").replace(".", ","),
        each("{2} ({0}, {1})"),
        each("{2}: ({0}, {1})"),
        each("P{n} = ({}, {}) -> {}"),
        each("P{n}({}, {}): {}"),
        each("{n}. ({}, {}) - {}"),
        each("(({}, {}), {})"),
        each("({}, {}, {})"),
        each("({}, {}, '{}'),"),
        each("[{}, {}, '{}']"),
        "Point Class\n" + each("({}, {}) {}"),
        "Point,Class\n" + each('"({}, {})",{}'),
        "Name\t(a, b)\tClass\n" + each("P{n}\t({},{})\t{}"),
        "| Point | Class |\n|---|---|\n" + each("| ({}, {}) | {} |"),
        "A: (1, 2), (2, 3.5)\nB: (-5, 6) and (7, 8).\nQuery: (3, 3)",
        "(1, 2) A, (2, 3.5) A, (-5, 6) B, (7, 8) B",
        repr(POINTS),
        f"data = {[tuple(row) for row in POINTS]}",
        f"data = {[(row[:2], row[2]) for row in POINTS]}",
        "import numpy as np\nrows = np.array([\n" + each('  [{}, {}, "{}"],  # row, {n}') + "])",
        "[[ 1.   2.  A]\n [ 2.   3.5 A]\n [-5.   6.  B]\n [ 7.   8.  B]]",
        "X = [[1, 2], [2, 3.5], [-5, 6], [7, 8]]\ny = ['A', 'A', 'B', 'B']",
        "x = [1, 2, -5, 7]\ny = [2, 3.5, 6, 8]\nclasses = ['A', 'A', 'B', 'B']",
        "d = {'x': [1, 2, -5, 7],\n 'y': [2, 3.5, 6, 8], 'kind': ['A', 'A', 'B', 'B']}",
        f"df = pd.DataFrame({POINTS}, columns=['x', 'y', 'kind'])",
        "data = [1 2 A; 2 3.5 A; -5 6 B; 7 8 B];",
        "data=[\n" + each("{}\t{}\t{}") + "];",
        "# points\nx,y,kind\n1,2,A\n2,3.5,A\n# more, and, more\n-5,6,B\n#old\n7,8,B\n# end",
        "% some points\nx y kind\n1 2 A\n2 3.5 A\n% second half\n-5 6 B\n7 8 B\n",
        "x;y;kind\n1;2;A\n// Monday\n2;3,5;A\n-5;6;B\n7;8;B\n",
        "kind\tx\ty\tnote\nd\tc\tc\ts\nclass\t\t\tignore\n" + each("{2}\t{0}\t{1}\tn"),
        "x\ty\tkind\ncontinuous\tcontinuous\tA B\n\t\tclass\n" + each("{}\t{}\t{}"),
        "x\ty\tkind\ncontinuous\tcontinuous\tdiscrete\n\t\t\n" + each("{}\t{}\t{}"),
        "x\ty\tkind\nc\tc\td\n\t\t\n" + each("{}\t{}\t{}"),
        "cD#kind,C#x,C#y\n" + each("{2},{0},{1}"),
    ],
)
def test_the_same_points_in_any_form(text):
    table = read(text)
    assert rows_of(table) == POINTS
    assert rows_of(read_table(text.encode(), table.options)) == POINTS


@pytest.mark.parametrize(
    ("text", "first"),
    [
        ('Age,Buys\n"(0, 20)",no\n"(20, 40)",yes\n' + '"(0, 20)",no\n' * 3, ["(0, 20)", "no"]),
        ("[Colour],Go\n#f00,no\n#0f0,yes\n#f00,no\n", ["#f00", "no"]),
        ("a,b,y\nc,d,c\nc,c,m\nd,c,c\n", ["c", "d", "c"]),
        ("Age, Loan, Late\n25, $40,000, N\n35, $900, Y\n45, $80,000, N", [25, 40000, "N"]),
        ("Age, Loan, Late\n25, $40,000, N\n35, $900, Y\n45, $80,000,", [25, 40000, "N"]),
        ("x, y, class\n1,5, 2,5, A\n2,5, 3, A\n5, 6,1, B", [1.5, 2.5, "A"]),
        ("1,2, A\n2,3, A\n5,6, B", [1, 2, "A"]),
        ("Height Weight Size\n158 cm 58 kg M\n160 cm 59 kg L\n", [158, 58, "M"]),
        ("Seat,y\n12A,a\n14A,b\n12B,a\n3A,b\n", ["12A", "a"]),
        ("Score,y\n45,a\nabsent,a\n65,b\n75,b\nabsent,a\n", [45, "a"]),
        ("sky\tgo\nd\td\nwet\tno\ndry\tyes\n", ["wet", "no"]),
        ("a,b\nd,d\nx,n\nz,y\nx,y\n", ["d", "d"]),
        ('Town，Go\n"Ash，Elm"，no\nOak，yes\n', ["Ash，Elm", "no"]),
        ("Tags,Go\na;b;c,no\nd;e;f,yes\n", ["a;b;c", "no"]),
        ("Who;Go\nAsh, Jo;no\nElm, Al;yes\n", ["Ash, Jo", "no"]),
    ],
)
def test_cells_that_only_look_like_another_form(text, first):
    assert rows_of(read(text))[0] == first


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("rows = [[1, 2, 'A'], [3, 4, 'B']", "brackets"),
        ("X = [[1, 2], [3, 4], [5, 6]]\ny = ['A', 'B', 'A', 'B', 'A']", "5 items"),
        ("rows = [{'sky': 'wet', 'go': 'no'}, {'sky': 'dry', 'go': 'yes'}]", "dictionaries"),
        ("Age,Loan,Late\n25,$40,000,N\n35,$60,500,Y\n", "4 cells, but the header has 3"),
        ('Height,Go\n5\'11",no\n"6,yes', "Line 3 opens a quote"),
        ("(1, 2) A\n(2, 3, 4) B\n(5, 6) B\n", "2 and 3 coordinates"),
    ],
)
def test_a_broken_form_is_refused(text, cause):
    with pytest.raises(ReadError, match=cause):
        read(text)


def test_a_cell_on_each_line_asks_for_the_width():
    rows = [["Sky", "Wind speed", "Go"], *[["wet", "1,5", "no"], ["dry", "7", "yes"]] * 2]
    text = "\n\t\n".join(cell for row in [*rows, ["wet", "9", "no"]] for cell in row)
    with pytest.raises(ReadError, match="how many columns") as asked:
        read(text)
    assert (asked.value.topic, asked.value.offer, asked.value.choices) == ("width", 3, (2, 3, 6, 9))
    assert rows_of(read(text, width=3))[:2] == [["wet", 1.5, "no"], ["dry", 7, "yes"]]
    with pytest.raises(ReadError, match="18 cells do not fill rows of 4"):
        read(text, width=4)


@pytest.mark.parametrize(
    "cells",
    [
        "Tea/Milk/Happy/hot/yes/yes/cold/yes/no/hot/no/yes",
        "Sky/Wind speed/Play tennis/sun/very low/no/rain/very high/yes/rain/very low/yes",
    ],
)
def test_the_likeliest_width_is_offered(cells):
    with pytest.raises(ReadError) as asked:
        read(cells.replace("/", "\n"))
    assert asked.value.offer == 3


def offers(table):
    return [note.offer for note in table.notes if note.topic == "shape"]


@pytest.mark.parametrize(
    ("text", "first"),
    [
        ("x 0.5 3.0 4.5 4.6 4.9\ny - - + + +", [0.5, "-"]),
        ("x,1,2,3,4,5\ny,4.5,4.75,4.91,5.34,5.8", [1, "4.5"]),
        ("Day,D1,D2,D3,D4\nSky,wet,dry,wet,dry\nGo,no,yes,no,no", ["wet", "no"]),
        ("Sky;wet;dry;wet;dry\nHeat;1,5;2;3;4\nGo;no;yes;no;no", ["wet", 1.5, "no"]),
    ],
)
def test_sideways_is_offered(text, first):
    assert offers(read(text)) == ["sideways"]
    turned = read(text, shape="sideways")
    assert (rows_of(turned)[0], offers(turned)) == (first, [])
    assert offers(read(text, shape="rows")) == []


@pytest.mark.parametrize(
    ("text", "classes"),
    [
        ("X,Y,No. of C1,No. of C2\n0,0,5,40\n0,1,0,15\n", {"C1": 5, "C2": 55}),
        ("Sky,Yes,No\nwet,2,3\ndry,4,-\n", {"Yes": 6, "No": 3}),
        ("A,B,elm,oak,ash\nT,T,1,2,3\nT,F,4,5,6\nF,T,0,0,1\n", {"elm": 5, "oak": 7, "ash": 10}),
    ],
)
def test_a_count_for_each_class_is_offered(text, classes):
    assert offers(read(text)) == ["counts"]
    assert read(text, shape="counts").y.value_counts().to_dict() == classes


def test_counts_stay_with_their_rows():
    table = read("Sky,Yes,No\nwet,1,2\ndry,1,0\n", shape="counts")
    assert rows_of(table) == [["wet", "Yes"], ["wet", "No"], ["wet", "No"], ["dry", "Yes"]]
    with pytest.raises(ReadError, match="must be counts"):
        read("a,b\nx,y\n", shape="counts")


@pytest.mark.parametrize(
    "text",
    [
        "a,b,c,d,e,y\nT,T,F,F,T,yes\nF,T,F,T,T,no\nF,F,F,T,F,no\n",
        "name,a,b,c,d\nAsh,1,2,2,1\nElm,2,2,1,0\n",
        "Kind,Length,Width\nelm,15,22\nelm,11,29\noak,42,51\noak,49,63\n",
    ],
)
def test_an_ordinary_table_has_no_offer(text):
    assert offers(read(text)) == []


def test_new_rows_may_stop_short_of_the_class():
    table = read("sky,wind,pay\nsun,low,>50K\nrain,high,<=50K\nsun,high,>50K\n")
    assert read_new_rows(b"sky,wind,pay\nsun,low\nrain,low\n", table).y is None
    assert list(read_new_rows(b"sky,wind,pay\nsun,low,>50K.\nrain,low\n", table).y) == [">50K", "?"]
    with pytest.raises(ReadError, match="Line 3 has 1 cell"):
        read_new_rows(b"sky,wind,pay\nsun,low\nrain\nsun,low\n", table)


def test_new_rows_may_be_points_or_one_column():
    rows = read_new_rows(b"(3, 4)\n(0.5, 1)\n", read(each("({}, {}) {}")))
    assert rows.X.to_numpy().tolist() == [[3, 4], [0.5, 1]]
    rows = read_new_rows(b"1\n2\n3\n4\n", read("x,y\n1.5,a\n2.5,b\n"))
    assert list(rows.X["x"]) == [1, 2, 3, 4]
