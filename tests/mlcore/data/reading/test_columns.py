"""The class, the attributes, their kinds and their values."""

import dataclasses
import json
import math

import numpy as np
import pytest

from mlcore import InputError
from mlcore.data.reading import ReadOptions, parse_number, read_new_rows, read_table
from mlcore.data.writing import write_csv


def read(text, **options):
    return read_table(text.replace("/", "\n").encode(), ReadOptions(**options))


def column_of(cells, separator="\t", **options):
    rows = [f"{cell}{separator}{'ab'[place % 2]}" for place, cell in enumerate(cells)]
    return read_table("\n".join([f"v{separator}class", *rows]).encode(), ReadOptions(**options))


@pytest.mark.parametrize(
    ("cells", "numbers"),
    [
        (["10.50", "-.5", "+3", "1e-3", "0", "7."], [10.5, -0.5, 3, 0.001, 0, 7]),
        (["1,5", "−2,25", "3"], [1.5, -2.25, 3]),
        (["1,234.5", "12", "1,000,000"], [1234.5, 12, 1e6]),
        (["1.234,5", "12", "2.000"], [1234.5, 12, 2000]),
        (["1 234,5", "0,5"], [1234.5, 0.5]),
        (["1,5", "2.5", "1.234"], [1.5, 2.5, 1.234]),
        (["１．５", "2"], [1.5, 2]),
        (["1.5", "NA", "", "?", "2", "-", "nan"], [1.5, *[math.nan] * 3, 2, math.nan, math.nan]),
        ([f"{n}%" for n in range(9)], range(9)),
        ([f"${n},000" for n in range(1, 10)], range(1000, 10_000, 1000)),
    ],
)
def test_numbers(cells, numbers):
    np.testing.assert_array_equal(column_of(cells).X["v"], numbers)


@pytest.mark.parametrize(
    "cells",
    [
        ["1", "01"],
        ["1.5", "-02"],
        ["1", "inf", "2"],
        ["1", "1e999"],
        ["NA", "None", "x"],
        ["1st", "2nd", "3rd"],
    ],
)
def test_text_stays_as_typed(cells):
    assert list(column_of(cells).X["v"]) == cells


def test_ambiguous_comma_is_noted_and_can_be_overridden():
    cells = ["1,234", "5,678"]
    for separator, decimal, first in [("\t", None, 1234), (";", None, 1.234), (";", ".", 1234)]:
        table = column_of(cells, separator, decimal=decimal)
        assert table.X["v"][0] == first
        assert decimal or "decimal" in [note.topic for note in table.notes]


def test_typo_among_numbers_is_pointed_out():
    table = column_of([*"123456789", "1O"], ",")
    np.testing.assert_array_equal(table.X["v"], [*range(1, 10), np.nan])
    assert {name: list(rows) for name, rows in table.strays.items()} == {"v": [10]}
    assert "“1O” in row 10" in table.notes[0]


def test_codes_are_categories_that_knn_can_use():
    table = column_of(["2", "1", "2.0", "1", "NA", "1"])
    assert list(table.X["v"].cat.categories) == ["2", "1", "?"]
    assert (table.numeric, table.could_be_numeric) == ((), ("v",))
    np.testing.assert_array_equal(table.numbers["v"], [2, 1, 2, 1, np.nan, 1])
    assert column_of("2121", numeric=("v", "absent")).X["v"].tolist() == [2, 1, 2, 1]
    assert column_of(["1.5", "2.5"], numeric=()).X["v"].tolist() == ["1.5", "2.5"]


def test_commonest_spelling_is_kept():
    cells = ["WET", "wet ", "dry", "wet", "ｗｅｔ", "é", "e\u0301"]
    assert list(column_of(cells).X["v"]) == ["wet", "wet", "dry", "wet", "wet", "é", "é"]
    assert list(column_of(cells).cells["v"]) == cells
    assert column_of(cells, merge_spellings=False).X["v"].nunique() == 5


@pytest.mark.parametrize("pool", [3, 800, 10**6])
def test_long_columns_match_their_cells(pool):
    """Long columns are stored in one of three ways, by how often their values repeat."""
    numbers = np.random.default_rng(0).integers(0, pool, 3000) / 4
    cells = [f" {number}" for number in numbers]
    cells[2500], numbers[2500] = "NA", np.nan
    np.testing.assert_array_equal(column_of(cells).X["v"], numbers)
    words = [f"w{number}x" for number in numbers]
    read = column_of(words).X["v"]
    assert list(read) == words
    assert list(read.cat.categories) == list(dict.fromkeys(words))


@pytest.mark.parametrize(
    ("text", "attributes"),
    [
        ("PassengerId,a,y/7,p,n/3,q,y/9,p,y", ["a"]),
        ("a,code,y/p,S-1,n/q,S-2,y/p,S-4,y", ["a"]),
        ("n,a,b,y/1,p,p,n/2,q,p,y/3,p,q,y", ["a", "b"]),
        ("n,a,b,y/1,p,p,n/3,q,p,y/2,p,q,y", ["n", "a", "b"]),
        ("day,a,y/Mon,p,n/Tue,q,y/Mon,p,y", ["day", "a"]),
        ("paid,a,y/7,p,n/3,q,y/9,p,y", ["paid", "a"]),
        ("name,y/Ash,no/Elm,yes", ["name"]),
        ("a,b,y,/p,,n,check/q,,y,/p,,y,", ["a"]),
    ],
)
def test_attributes_in_use(text, attributes):
    table = read(text)
    assert (list(table.X), table.target) == (attributes, "y")


def test_chosen_columns():
    text = "id,a,b,y/1,p,p,n/2,q,p,y"
    table = read(text, target="a", columns=("y", "id", "a", "absent"))
    assert (list(table.X), list(table.y), *table.notes) == (
        ["id", "y"],
        ["p", "q"],
        "Not in use: b.",
    )
    with pytest.raises(InputError, match="no column “z”"):
        read(text, target="z")
    with pytest.raises(InputError, match="at least one attribute"):
        read(text, columns=())


def test_counts_and_unlabelled_rows():
    text = "a,y,Freq/p,n,2/NEW,,1/q,y,0/Q,?,1/q,y,1/r,n,"
    table = read(text)
    assert list(table.X["a"]) == ["p", "p", "q", "r"]
    assert list(table.row_numbers) == [1, 1, 5, 6]
    assert list(table.unlabelled["a"]) == ["NEW", "q"]
    assert list(table.unlabelled_row_numbers) == [2, 4]
    assert table.cells.shape == (6, 3)
    assert read_table(write_csv(table.frame)).X.equals(table.X)
    once = read(text, repeat_counts=False)
    assert (len(once.y), once.target) == (4, "y")


@pytest.mark.parametrize(
    ("classes", "topic"), [([f"{n}.5" for n in range(9)] * 3, "numeric"), ("abcdefg", "target")]
)
def test_unfit_class_is_noted(classes, topic):
    table = read("a,y/" + "/".join(f"p,{value}" for value in classes))
    assert [note.topic for note in table.notes] == [topic]


def test_edit_keeps_the_guesses_but_not_the_kind():
    table = read("Title/Day;h;legs;y/D1;1,5;2;a/D2;2,5;4;b/D3;3,5;2;a/D4;1,250;4;b")
    cells = table.cells
    cells.loc[4] = ["D1", "1,750", "2,5", "a"]
    edited = read_table(write_csv(cells), table.options_for_cells)
    assert list(edited.X) == ["h", "legs"]
    assert (table.numeric, edited.numeric) == (("h",), ("h", "legs"))
    assert list(edited.X["h"]) == [1.5, 2.5, 3.5, 1.25, 1.75]
    assert len(table.cells) == 4


def test_row_just_begun_after_a_blank_one_is_kept():
    table = read("Town,Size,Go/Ash,big,yes/Elm,big,no/Ash,small,no")
    cells = table.cells
    cells.loc[3], cells.loc[4] = ["", "", ""], ["New Ash", "", ""]
    edited = read_table(write_csv(cells), table.options_for_cells)
    assert list(edited.unlabelled["Town"]) == ["New Ash"]


def test_options_survive_json():
    options = read("a,b,y/1.5,p,n/2.5,q,y").options
    stored = json.loads(json.dumps(dataclasses.asdict(options)))
    assert {ReadOptions(**stored)} == {options}


TRAINING = (
    "id,Sky,Gene,Legs,Heat,Go/1,wet,AA,2,1.5,no/2,dry,Aa,4,2.5,yes/3,wet,aa,2,3,no/4,dry,aa,4,9,no"
)


def new_rows(text, training=TRAINING):
    return read_new_rows(text.replace("/", "\n").encode(), read(training))


def test_new_rows_line_up_with_the_table():
    rows = new_rows("Test set/ heat ;GO;legs;gene;sky;more/0,5;YES;4,0;Aa;Wet;x/NA;;6;aA;Fog;x")
    assert rows.X.drop(columns="Heat").to_dict("list") == {
        "Sky": ["wet", "Fog"],
        "Gene": ["Aa", "aA"],
        "Legs": ["4", "6"],
    }
    np.testing.assert_array_equal(rows.X["Heat"], [0.5, np.nan])
    assert list(rows.y) == ["yes", "?"]
    assert list(rows.cells["sky"]) == ["Wet", "Fog"]
    assert list(read(TRAINING).numbers_of(rows.X)["Legs"]) == [4, 6]


@pytest.mark.parametrize(
    ("text", "training", "y"),
    [
        ("dry,aa,2,7", TRAINING, None),
        ("9,dry,aa,2,7,no", TRAINING, ["no"]),
        ("dry,aa,2,7,no", TRAINING, ["no"]),
        ("9,dry,aa,2,7", TRAINING, None),
        ("Sky/dry", "Sky,Go/wet,no/dry,yes", None),
        ("dry,no", "wet,no/dry,yes/wet,no/dry,yes", ["no"]),
    ],
)
def test_new_rows_without_names_or_class(text, training, y):
    rows = new_rows(text, training)
    assert list(rows.X.iloc[:, 0]) == ["dry"]
    assert (rows.y if y is None else list(rows.y)) == y


def test_bad_new_rows():
    with pytest.raises(InputError, match="no column “Heat”"):
        new_rows("Sky,Gene,Legs,Go/wet,aa,2,no")
    with pytest.raises(InputError, match="no column “Sky”"):
        new_rows("p,q,r,s/wet,aa,2,1/wet,aa,2,1")
    with pytest.raises(InputError, match="“hot” in row 1 of Heat"):
        new_rows("Sky,Gene,Legs,Heat/wet,aa,2,hot")


@pytest.mark.parametrize(("text", "number"), [(" 1,5 ", 1.5), ("−2.5", -2.5), ("1e3", 1000)])
def test_parse_number(text, number):
    assert parse_number(text) == number


@pytest.mark.parametrize("text", ["", "nan", "inf", "1e999", "1_0", "1,2,3", "two"])
def test_parse_number_refuses(text):
    with pytest.raises(InputError, match="not a number"):
        parse_number(text)


@pytest.mark.parametrize(
    ("cells", "numbers"),
    [
        (["(8.48)", "3.2", "1.5", "(2.00)"], [-8.48, 3.2, 1.5, -2]),
        (["(8,48)", "3,2", "1,5", "(1.200,50)"], [-8.48, 3.2, 1.5, -1200.5]),
        (["(1)", "(2)", "3", "4"], None),
        (["(8.48)", "-3.2", "1.5", "2.5"], None),
    ],
)
def test_brackets_are_a_minus_only_among_amounts(cells, numbers):
    table = read_table("\n".join(["Profit;Class", *(f"{cell};a" for cell in cells)]).encode())
    assert table.X["Profit"].tolist() == (numbers or cells)
    assert any("is read as -8.48" in note for note in table.notes) == bool(numbers)
