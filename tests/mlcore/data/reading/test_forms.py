"""Forms of text file, and where in them the table lies."""

import gzip
import io

import pytest

from mlcore import InputError
from mlcore.data.reading import ENCODINGS, ReadOptions, read_table

HEADER = ["Town", "Size", "Go"]
ROWS = [
    ["Ash", "big", "yes"],
    ["Elm", "small", "no"],
    ["Ash", "small", "no"],
    ["Elm", "big", "yes"],
]


def lines(rows, separator=","):
    return "".join(separator.join(row) + "\n" for row in rows)


def grid(text, **options):
    cells = read_table(text.encode(), ReadOptions(**options)).frame
    return [list(cells), *cells.to_numpy().tolist()]


def test_every_kind_of_source(tmp_path):
    text = lines([HEADER, *ROWS])
    path = tmp_path / "table"
    path.write_text(text)
    used = io.BytesIO(text.encode())
    used.read()
    for source in (path, str(path), text.encode(), used, io.StringIO(text)):
        assert read_table(source).cells.to_numpy().tolist() == ROWS
    with pytest.raises(InputError, match="cannot be read"):
        read_table(tmp_path / "absent.csv")


# The guesses see all of a short table, and only the start of a long one.
@pytest.mark.parametrize("copies", [2, 60])
@pytest.mark.parametrize("separator", [",", ";", "\t", "|", " ", "   ", ", ", "\t\t", "，"])
@pytest.mark.parametrize(
    ("above", "below"),
    [
        ("", ""),
        ("Survey\n\n", "\n\n"),
        ("Survey of towns\n", ""),
        ("Survey, spring\nTaken by class 4B; all present\n\n", ""),
        ("# made by hand, twice, at home\n# second comment\n", ""),
        ("```csv\n", "```\n"),
        ("", "\nSource: ours\n"),
    ],
)
def test_table_is_found(copies, separator, above, below):
    table = [HEADER, *ROWS * copies]
    assert grid(above + lines(table, separator) + below) == table


@pytest.mark.parametrize(
    "text",
    [
        'Town Size Go\n"New Ash" big yes\nElm small no\n',
        "Town      Size   Go\nNew Ash   big    yes\nElm       small  no\n",
        "Town      Size   Go\n-------   -----  ---\nNew Ash   big    yes\nElm       small  no\n",
        "Town\t\tSize\tGo\nNew Ash\tbig\t\tyes\nElm\t\tsmall\tno\n",
        'Town, Size, Go\n "New Ash", "big", "yes"\nElm, "small" , no\n',
        "Town,Size,Go\n'New Ash',big,yes\nElm,small,no\n",
        "Town | Size | Go\n:-- | :-: | --:\nNew Ash | big | yes\nElm | small | no\n",
        "+---+---+---+\n|Town|Size|Go|\n+---+---+---+\n|New Ash|big|yes|\n|Elm|small|no|\n+---+\n",
        "\n,,,\n,Town,Size,Go\n,New Ash,big,yes\n,,,\n,Elm,small,no\n\x1a",
        "@relation r\n@attribute\tTown string\n@attribute 'Size' {big, small}\n"
        "@attribute Go {yes,no}\n@data\n% note\n'New Ash', big, yes\nElm,small,no\n",
    ],
)
def test_values_with_spaces(text):
    assert grid(text) == [HEADER, ["New Ash", "big", "yes"], ["Elm", "small", "no"]]


def test_markdown_keeps_escaped_pipes_and_rows_of_dashes():
    text = "| a | b |\n|---|---|\n| x\\|y | p |\n| --- | - |\n"
    assert grid(text) == [["a", "b"], ["x|y", "p"], ["---", "-"]]


def test_row_labels_of_r_have_no_name():
    table = read_table(b'"x" "kind"\n"1" 0.5 "a"\n"2" 1.5 "b"\n"3" 2.5 "a"\n')
    assert table.X.to_dict("list") == {"x": [0.5, 1.5, 2.5]}
    assert list(table.y) == ["a", "b", "a"]


def test_repeated_header_is_no_row():
    assert grid(lines([HEADER, *ROWS, HEADER, *ROWS])) == [HEADER, *ROWS * 2]


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("1,2,0\n3,4,1\n5,6,0\n", None),
        ("0,1,0\n0.5,4,1\n5.5,6,0\n", None),
        ("0,1,A\n0.5,4,B\n5.5,6,A\n", None),
        ("1,5;2,5;A\n3,5;4,5;B\n", None),
        ("1,5 2,5 A\n3,5 4,5 B\n", None),
        ("NA,2.5,C\n3.5,4,B\n1.5,1,B\n2,2,B\n", None),
        (",2.5,B\n3.5,4,B\n1.5,1,A\n", None),
        ("0,1,2\n0.5,1.5,1\n2.5,0.1,0\n", ["0", "1", "2"]),
        ("2019,2020,kind\n5,7,a\n6,8,b\n", ["2019", "2020", "kind"]),
        ("400,410,class\n5,7,a\n6,8,b\n", ["400", "410", "class"]),
        ("a,b,y\nn,n,n\nn,y,y\ny,n,y\ny,y,n\n", ["a", "b", "y"]),
        ("# x y kind\n0.5 1.5 1\n2.5 0.1 0\n", ["x", "y", "kind"]),
        ("# of legs,y,kind\n2,1.5,1\n4,0.1,0\n", ["# of legs", "y", "kind"]),
        ("#,y,kind\n1,1.5,1\n2,0.1,0\n", ["#", "y", "kind"]),
        ("a,a,,a (2)\n1,2,3,4\n", ["a", "a (3)", "Column 3", "a (2)"]),
    ],
)
def test_header(text, names):
    table = read_table(text.encode())
    assert list(table.names) == (names or ["Column 1", "Column 2", "Column 3"])
    assert len(table.cells) == text.count("\n") - bool(names)


def test_overrides_win_and_need_no_note():
    options = ReadOptions(
        encoding="cp1251", separator=":", header=False, skip_rows=1, target="Column 2"
    )
    table = read_table("a:b\nда:б\nнет:в\n".encode("cp1251"), options)
    assert table.cells.to_numpy().tolist() == [["да", "б"], ["нет", "в"]]
    assert table.notes == []


@pytest.mark.parametrize(
    ("encoding", "words"),
    [
        ("cp1252", ["Météo", "Décision", "ensoleillé", "très frais", "déjà", "fenêtre"]),
        ("cp1251", ["Погода", "Играть", "солнечно", "дождь", "да", "нет"]),
        ("cp932", ["天気", "ゴルフ", "晴れ", "くもり", "する", "しない"]),
        ("cp949", ["날씨", "운동", "맑음", "흐림", "예", "아니오"]),
        ("big5hkscs", ["天氣", "打球", "晴天", "陰天", "是", "否"]),
    ],
)
def test_legacy_encoding_is_named(encoding, words):
    rows = [words[:2], *[words[2::2], words[3::2]] * 6]
    table = read_table(lines(rows).encode(encoding))
    assert [list(table.names), *table.cells.to_numpy().tolist()] == rows
    assert [note.topic for note in table.notes] == ["encoding"]
    assert ENCODINGS[table.options.encoding] in table.notes[0]


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252"])
def test_first_accent_far_down(encoding):
    rows = [HEADER, *ROWS * 6000, *[["Besançon", "très petit", "été"]] * 5]
    assert read_table(lines(rows).encode(encoding)).y.iloc[-1] == "été"


def test_first_cyrillic_letter_far_down():
    rows = [HEADER, *ROWS * 6000, *[["солнечно", "большой", "дождь"]] * 5]
    assert read_table(lines(rows).encode("cp1251")).y.iloc[-1] == "дождь"


def test_control_characters_are_text():
    assert grid("a,b\nx\x02y,p\nz,q\n\0\0") == [["a", "b"], ["x\x02y", "p"], ["z", "q"]]


@pytest.mark.parametrize("copies", [2, 60])
@pytest.mark.parametrize(
    ("bad", "cause"),
    [
        ("Ash,big", "2 cells"),
        ("Ash,big,yes,more", "4 cells"),
        ('Ash,big,"yes', "quote"),
        ('Ash,big,"yes\nElm,big,"no', "quote"),
        ("Ash,b\0ig,yes", "zero byte"),
    ],
)
def test_damage_is_reported_with_its_line(copies, bad, cause):
    above = lines([HEADER, ['"two\nlines"', "big", "no"], [], *ROWS * copies])
    line = above.count("\n") + 1
    for below in (lines(ROWS), ""):
        with pytest.raises(InputError, match=f"Line {line} .*{cause}"):
            read_table(f"{above}{bad}\n{below}".encode())


def test_wrong_encoding_is_reported_with_its_line():
    with pytest.raises(InputError, match="Line 3 is not UTF-8"):
        read_table("a,b\nx,y\né,z\n".encode("cp1252"), ReadOptions(encoding="utf-8"))


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (gzip.compress(b"a,b\n1,2\n", mtime=0), "compressed"),
        (bytes(range(256)), "neither text nor a workbook"),
        (b"%PDF-1.7\n1 0 obj", "PDF"),
        (b"<!DOCTYPE html>\n<p>a,b</p>\n<p>c,d</p>", "web page"),
        (b'[{"a": 1, "b": 2},\n{"a": 3, "b": 4}]', "JSON"),
    ],
)
def test_other_forms_are_named(data, cause):
    with pytest.raises(InputError, match=cause):
        read_table(data)


ARFF = """@relation r
@attribute legs integer
@attribute month {1,2,3}
@attribute seen date "yyyy-MM-dd"
@attribute kind {a,b}
@data
"""


def test_arff_kinds_are_as_declared():
    table = read_table((ARFF + "2,1,2024-01-01,a\n4,2,?,b\n" * 3 + "{1 3, 2 ?, 3 b}").encode())
    assert table.numeric == ("legs",)
    assert list(table.X["legs"]) == [2, 4, 2, 4, 2, 4, 0]
    assert list(table.X["seen"].cat.categories) == ["2024-01-01", "?"]


@pytest.mark.parametrize(("row", "cause"), [("2,9,?,a", "does not list"), ("2,1", "one value")])
def test_bad_arff_row(row, cause):
    with pytest.raises(InputError, match=f"Line 8 .*{cause}"):
        read_table(f"{ARFF}2,1,?,a\n{row}\n".encode())


@pytest.mark.parametrize(
    ("content", "rows", "note"),
    [
        (b"sunny,hot,no\nrain,mild,yes\novercast,cool,yes\n", 3, "looks like data"),
        (b"red,big,apple\nyellow,long,banana\nyellow,small,lemon\n", 2, "could be data"),
        (b"Colour,Size,Fruit\nred,big,apple\nyellow,small,lemon\n", 2, None),
        (b"colour,size,class\nred,big,apple\nyellow,small,lemon\n", 2, None),
        (b"colour,fruit\n" + b"red,apple\nyellow,lemon\n" * 2, 4, None),
    ],
)
def test_a_tiny_table_never_loses_its_first_row_unsaid(content, rows, note):
    table = read_table(content)
    assert len(table.frame) == rows
    assert [note in line for line in table.notes if line.topic == "header"] == (
        [True] if note else []
    )


def test_commas_win_a_tie_with_a_note():
    table = read_table(b"a;b,c\nx;p,y\nz;q,n")
    assert (table.names, table.notes[0].topic) == (("a;b", "c"), "separator")
