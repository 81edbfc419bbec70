"""Load, edit, download and load again."""

import numpy as np
import pandas as pd
import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from mlcore import InputError
from mlcore.data import Column, Schema, Table, dump_cells, load_cells, read_table, write_table

CELLS = ["", "?", "NA", "1", "2", "007", "1,204", "9,5", "25.000", "2.5", "-3", "(4.50)", "52K"]
CELLS += ["158 cm", "$40,000", "yes", "Yes", "no.", "no", "-", "−", "=A1", "'x'", 'a"b', "a;b"]
CELLS += [" pad ", "two\nlines", "# note", "class", "d", "c", "(1, 2)", "[3]", "天气", "D1", "D2"]
NAMES = ["x", "class", "Day", "count", "Size (cm)", "1", "2.5", "# of legs", "=y", "a,b", "C#x"]
FILES = [
    b"Day;Loan;Age;class;Late\nD1;1,204;20;a;no\nD2;0,5;30;b;yes\nD3;27.000;20;a;no\nD4;9;30;a;\n",
    b"Height,Pay,Size\n158 cm,$900,M\n161 cm,$1.5K,M\n170 cm,abc,L\n171 cm,$70,L\n",
    b"Sky,Go,count\nwet,no,3\ndry,yes,2\nWet,yes,\n",
    b"1,14.2,1065\n1,13.2,1050\n2,12.4,520\n2,12.3,680\n",
]


def assert_same(one, other):
    assert one.schema.columns == other.schema.columns
    for part in ("X", "unlabelled"):
        pd.testing.assert_frame_equal(getattr(one, part), getattr(other, part))
    if one.predicts_numbers:
        pd.testing.assert_series_equal(one.y_numbers, other.y_numbers)
    else:
        pd.testing.assert_series_equal(one.y, other.y)
    if one.row_names is not None and one.schema[one.row_names.name].kind == "category":
        assert list(one.row_names) == list(other.row_names)


@st.composite
def edited_tables(draw):
    table = read_table(draw(st.sampled_from(FILES)))
    cells, schema = table.cells, table.schema
    for _ in range(draw(st.integers(0, 8))):
        name = draw(st.sampled_from(schema.names))
        edit = draw(st.sampled_from(["cell", "cell", "row", "kind", "role", "name", "merge"]))
        if edit == "cell":
            row = draw(st.integers(0, len(cells) - 1))
            cells.iloc[row, schema.names.index(name)] = draw(st.sampled_from(CELLS))
        elif edit == "row":
            cells.loc[len(cells)] = [draw(st.sampled_from(CELLS)) for _ in schema.names]
        elif edit == "kind":
            schema = schema.with_column(name, kind=draw(st.sampled_from(["number", "category"])))
        elif edit == "role" and name != schema.target.name:
            roles = ["attribute", "target", "names", "count", "unused"]
            schema = schema.with_role(name, draw(st.sampled_from(roles)))
        elif edit == "name":
            unused = [new for new in NAMES if new not in schema.names]
            schema = schema.with_column(name, name=draw(st.sampled_from(unused)))
        elif edit == "merge":
            schema = Schema(schema.columns, schema.decimal, merge_spellings=False)
    return cells, schema


@settings(max_examples=80, deadline=None)
@given(edited_tables())
def test_a_download_loads_as_the_same_table(edited):
    try:
        table = Table.of(*edited)
        table.check()
    except InputError:
        assume(False)
    assert_same(table, read_table(write_table(*edited)))


def test_a_table_that_is_guessed_right_is_plain_csv():
    table = read_table(b"Loan;Late\n1,204;no\n0,5;yes\n27.000;no\n")
    written = write_table(table.cells, table.schema).decode("utf-8-sig")
    assert written.split() == ["Loan,Late", "1.204,no", "0.5,yes", "27000,no"]


def test_choices_are_written_as_oranges_header():
    table = read_table(b"Day,class,Legs,Go\nD1,a,2,no\nD2,b,4,yes\nD3,a,2,no\nD4,a,4,no\n")
    schema = table.schema.with_role("Go", "target").with_column("Legs", kind="number")
    assert write_table(table.cells, schema).decode("utf-8-sig").split()[:4] == [
        "Day,class,Legs,Go",
        "string,discrete,continuous,discrete",
        "meta,,,class",
        "D1,a,2,no",
    ]


@given(st.lists(st.lists(st.sampled_from([*CELLS, "\r\n", "\ufeff"]), min_size=2, max_size=2)))
def test_dumped_cells_load_exactly(rows):
    cells = pd.DataFrame(np.array(rows, object).reshape(-1, 2), columns=["a\nb", "=c"], dtype="str")
    pd.testing.assert_frame_equal(load_cells(dump_cells(cells)), cells)


@pytest.mark.parametrize("data", [b"", b"a,b\r\n1\r\n", b"a,b\r\n\xff,1\r\n"])
def test_damaged_cells_are_refused(data):
    with pytest.raises(InputError, match="damaged"):
        load_cells(data)


@pytest.mark.parametrize("rows", [[], [["", ""]], [["1.5", ""]]])
def test_a_table_may_have_no_class_yet(rows):
    cells = pd.DataFrame(rows, columns=["x", "y"], dtype="str")
    schema = Schema((Column("x", kind="number"), Column("y", "target")))
    table = Table.of(cells, schema)
    assert (table.X.shape, len(table.unlabelled)) == ((0, 1), sum(map(any, rows)))
    assert len(table.notes) == len(table.unlabelled) and table.frame.empty and table.numbers.empty
    assert write_table(cells, schema).startswith("\ufeffx,y\r\n".encode())
    with pytest.raises(InputError, match="No row has a class in y"):
        table.check()
