import datetime
import io
import zipfile

import openpyxl
import pytest
from odf.opendocument import OpenDocumentSpreadsheet
from odf.table import Table, TableCell, TableRow
from odf.text import P

from mlcore import InputError, Limits
from mlcore.data.reading import ReadOptions, read_table

ROWS = [["Sky", "Go"], ["wet", "no"], ["dry", "yes"]]


def saved(book):
    file = io.BytesIO()
    book.save(file)
    return file.getvalue()


def xlsx(**sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    return book


def ods(rows, last_row_times=1, cell_times=1):
    book, table = OpenDocumentSpreadsheet(), Table(name="Data")
    for row in rows:
        line = TableRow(numberrowsrepeated=last_row_times if row is rows[-1] else 1)
        for text in row:
            cell = TableCell(valuetype="string", numbercolumnsrepeated=cell_times)
            cell.addElement(P(text=text))
            line.addElement(cell)
        table.addElement(line)
    book.spreadsheet.addElement(table)
    return saved(book)


def test_sheet_is_guessed_or_chosen():
    data = saved(xlsx(Cover=[["Homework"]], Data=ROWS, More=[["a", "b"], ["x", "y"]]))
    table = read_table(data)
    assert (table.sheets, table.options.sheet) == (("Cover", "Data", "More"), "Data")
    assert [note.topic for note in table.notes] == ["sheet"]
    assert read_table(data, ReadOptions(sheet="More")).names == ("a", "b")


def test_cells_read_as_the_sheet_shows_them():
    day = datetime.datetime(2024, 1, 31)
    book = xlsx(S=[[], [None, *"abcde"], [None, "wet", 3.0, True, day, "01"]])
    book["S"].append([None, None, 0.1 + 0.2, False, day.replace(hour=9), "1"])
    book["S"].merge_cells("B3:B4")
    assert read_table(saved(book)).cells.to_numpy().tolist() == [
        ["wet", "3", "TRUE", "2024-01-31", "01"],
        ["wet", "0.3", "FALSE", "2024-01-31 09:00:00", "1"],
    ]


def test_ods():
    assert list(read_table(ods(ROWS, last_row_times=2)).y) == ["no", "yes", "yes"]


@pytest.mark.parametrize("cell", ["CV900000", "XFD1048576", "A600000", "ZZ5"])
def test_stray_cell_is_refused(cell):
    book = xlsx(S=ROWS)
    book["S"][cell] = "stray"
    with pytest.raises(InputError, match=r"limit.*stray cell"):
        read_table(saved(book))


@pytest.mark.parametrize(
    ("text", "rows", "cells"),
    [("x", 900_000, 50), ("x" * 30_000, 100_000, 1)],
    ids=["many", "long"],
)
def test_repeated_ods_cells_are_refused(text, rows, cells):
    with pytest.raises(InputError, match="limit"):
        read_table(ods([["a", "b"], [text, text]], rows, cells))


def test_zip_that_is_no_workbook_or_unpacks_too_far():
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("xl/table.csv", "a,b\n" * 3_000_000)
    with pytest.raises(InputError, match="not a spreadsheet"):
        read_table(file)
    with pytest.raises(InputError, match="limit of 10 MB"):
        read_table(file, limits=Limits(megabytes=1))


@pytest.mark.parametrize("rows", [5, 3000])
@pytest.mark.parametrize("name", ["rows", "columns", "cells"])
def test_limits_are_exact(rows, name):
    data = b"Title\na,b,c,,\n" + b"p,q,r,,\n" * rows + b",,,,\n" * 200
    size = {"rows": rows, "columns": 3, "cells": 3 * rows}[name]
    assert len(read_table(data, limits=Limits(**{name: size})).y) == rows
    with pytest.raises(InputError, match=f"limit of {size - 1:,} {name}"):
        read_table(data, limits=Limits(**{name: size - 1}))


@pytest.mark.parametrize(
    ("data", "limit"),
    [
        (b"a,b\n" * 300_000, "1 MB"),
        (b"a,b\n" * 5000, "1,000 rows"),
        (b"a,b\n" + b"\n" * 5000, "1,000 rows"),
        (b"a," * 100_000, "500 columns"),
        (b"a,y,count\np,n,1e300\n", "1,000 rows"),
    ],
    ids=["bytes", "rows", "blank lines", "columns", "counts"],
)
def test_refusal_names_the_limit(data, limit):
    with pytest.raises(InputError, match=f"limit of {limit}"):
        read_table(data, limits=Limits(megabytes=1, rows=1000))


@pytest.mark.parametrize("row", [b"1.5,wet\n", b'"1,5";"a ""b"""\r\n\r\n'])
def test_too_many_rows_are_refused_before_they_are_parsed(row, monkeypatch):
    monkeypatch.delattr("mlcore.data.reading.forms.delimited.read_csv")
    with pytest.raises(InputError, match="limit of 1,000 rows"):
        read_table(row * 1500, limits=Limits(rows=1000))


@pytest.mark.parametrize("row", [b"1.5,wet\n\n", b"1.5,wet\n , \n", b'1.5,"wet\nand, cold"\n'])
def test_lines_that_are_not_rows_do_not_count_towards_the_limit(row):
    assert len(read_table(b"x,class\n" + row * 1000, limits=Limits(rows=1000)).y) == 1000


@pytest.mark.parametrize(
    ("member", "what"),
    [
        ("table.csv", "zip archive"),
        ("word/document.xml", "Word document"),
        ("ppt/presentation.xml", "PowerPoint"),
        ("Index/Document.iwa", "Numbers"),
    ],
)
def test_other_archives_are_named(member, what):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w") as archive:
        archive.writestr(member, "a,b\n1,2\n")
    with pytest.raises(InputError, match=what):
        read_table(file)


def test_a_workbook_with_no_table_offers_its_sheets():
    data = saved(xlsx(Cover=[["Homework"], ["Read on."]], Small=ROWS[:2]))
    with pytest.raises(InputError, match=r"sheet “Cover”.*another sheet: “Small”") as refusal:
        read_table(data)
    assert (refusal.value.topic, refusal.value.choices) == ("sheet", ("Cover", "Small"))
