"""One made-up table, as LibreOffice 7.4 and Weka 3.6.14 wrote it, and the rest of ARFF."""

from pathlib import Path

import numpy as np
import pytest

from mlcore.data import ReadError, ReadOptions, read_table

WRITTEN = Path(__file__).with_name("written")


@pytest.mark.parametrize("path", sorted(WRITTEN.iterdir()), ids=lambda path: path.name)
def test_cafes(path):
    table = read_table(path)
    names = ["Joe's bar", 'The "Owl"', "Café 100%", "Back\\room", "Elm", "Ash"]
    assert list(table.row_names) == names
    assert list(table.X["Street"][:2]) == ["High St, north", "Mill Lane"]
    assert list(table.X["Rent"]) == [1250.5, 900, 27000, 1204, 640, 15000]
    np.testing.assert_array_equal(table.X["Height"], [2.5, 3.25, 2.75, np.nan, 4, 3.5])
    assert list(table.X["Opened"][1:3]) == ["2020-01-31", "2021-06-01"]
    assert list(table.y) == ["yes", "no", "no", "yes", "yes", "no"]


def test_a_sheet_that_is_no_table_is_named_and_the_others_are_offered():
    options = ReadOptions(sheet="Instructions", target="Busy")
    with pytest.raises(ReadError, match=r"sheet “Instructions”.*“Cafes”") as refusal:
        read_table(WRITTEN / "libreoffice.xlsx", options)
    assert refusal.value.sheets == ("Instructions", "Cafes")


HEADER = """% about
@RELATION 'two words'
@ATTRIBUTE 'a b'{ x , 'y z' } % remark
@attribute\tn\tREAL [0, 9]
@attribute bag relational
  @attribute inner numeric
@end bag
@attribute c {yes,no,No}
@DATA
"""


def arff(rows):
    return read_table((HEADER + rows).encode())


@pytest.mark.parametrize(
    "rows",
    [
        "x,0,'1\\n2',yes % first\n'y z',2.5,'3',no\n",
        "x\t0\t'1\\n2'\tyes\n\n% skip\n\"y z\" 2.5 3 no\n",
        "{2 '1\\n2'}\n{0 'y z', 1 2.5, 2 3, 3 no}\n",
    ],
)
def test_arff_rows(rows):
    table = arff(rows)
    assert table.X.to_dict("list") == {"a b": ["x", "y z"], "n": [0, 2.5], "bag": ["1\n2", "3"]}
    assert list(table.y) == ["yes", "no"]


def test_arff_weights_are_counts_if_they_are_whole():
    assert list(arff("x,1,?,yes,{3}\n{3 no}, {2}\nx,1,?,no\n").y) == ["yes"] * 3 + ["no"] * 3
    table = arff("x,1,?,yes,{0.5}\nx,2,?,no\n")
    assert (list(table.y), list(table.X)) == (["yes", "no"], ["a b", "n"])
    assert any("weights are not used" in note for note in table.notes)


def test_declared_values_stay_apart():
    assert list(arff("x,1,?,yes\nx,2,?,no\nx,3,?,No\n").y) == ["yes", "no", "No"]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (HEADER + "{9 x}\n", "Line 10 .*number"),
        (HEADER, "no rows"),
        ("@relation r\n@attribute a real\n", "no line @data"),
        ("@relation r\n@attribute a\n@data\n", "Line 2 "),
        ("@relation r\n@attribute a real\n@attribute a real\n@data\n", "Line 3 repeats"),
    ],
)
def test_bad_arff(text, cause):
    with pytest.raises(ReadError, match=cause):
        read_table(text.encode())
