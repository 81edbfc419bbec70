"""The program that workbook.py runs. It imports nothing of mlcore, so that it starts quickly.

In: a line of JSON, then the workbook. Out: a line of JSON, then one sheet as CSV.
It fails, with nothing to read, only when the sheet is too large.
"""

import csv
import datetime
import io
import json
import sys
from collections.abc import Iterator
from itertools import islice

from python_calamine import (
    CalamineSheet,
    CalamineWorkbook,
    MergedCellsNotSupported,
    PasswordError,
    SheetTypeEnum,
    SheetVisibleEnum,
)


def as_text(cell: object) -> str:
    """A cell as the spreadsheet shows it in the General format."""
    if isinstance(cell, str):
        return cell
    if isinstance(cell, bool):
        return str(cell).upper()
    if isinstance(cell, float):
        return f"{cell:.15g}"
    if isinstance(cell, datetime.datetime):
        return str(cell).removesuffix(" 00:00:00")
    return str(cell)


def load(book: CalamineWorkbook, name: str) -> tuple[CalamineSheet, list]:
    """The sheet, and its cells that are merged downwards."""
    try:
        sheet = book.get_sheet_by_name(name, load_merged_cells=True)
    except MergedCellsNotSupported:
        return book.get_sheet_by_name(name, load_merged_cells=False), []
    return sheet, [(a, b) for a, b in sheet.merged_cell_ranges if a[1] == b[1] and a[0] < b[0]]


def looks_like_table(sheet: CalamineSheet) -> bool:
    """Not so for a cover or instructions, whose lines mostly have one cell."""
    rows = islice(sheet.iter_rows(), 200) if sheet.height else []
    filled = [sum(cell != "" for cell in row) for row in rows]
    return sum(cells > 1 for cells in filled) > max(2, filled.count(1))


def choose(book: CalamineWorkbook, wanted: str | None) -> tuple[list[str], CalamineSheet, list]:
    """The sheet asked for, or else the first visible one that looks like a table."""
    found = [sheet for sheet in book.sheets_metadata if sheet.typ == SheetTypeEnum.WorkSheet]
    names = [sheet.name for sheet in found]
    if wanted in names:
        return names, *load(book, wanted)
    for candidate in found:
        if candidate.visible == SheetVisibleEnum.Visible:
            sheet, merged = load(book, candidate.name)
            if looks_like_table(sheet):
                return names, sheet, merged
    return names, *load(book, names[0])


def rows_of(sheet: CalamineSheet, merged: list) -> Iterator[list[str]]:
    left = sheet.start[1] if sheet.start else 0
    starts: dict[int, list[tuple[int, int]]] = {}
    for (top, column), (bottom, _) in merged:
        if 0 <= column - left < sheet.width:
            starts.setdefault(top, []).append((column - left, bottom))
    carried: dict[int, tuple[str, int]] = {}  # column: its text, and the last row that has it
    for number, cells in enumerate(sheet.iter_rows() if sheet.height else []):
        row = [as_text(cell) for cell in cells]
        for column, bottom in starts.get(number, []):
            carried[column] = row[column], bottom
        for column, (text, bottom) in carried.items():
            if number <= bottom:
                row[column] = text
        yield row


def convert(data: bytes, request: dict) -> tuple[dict, bytes]:
    book = CalamineWorkbook.from_filelike(io.BytesIO(data))
    names, sheet, merged = choose(book, request["sheet"])
    answer = {"sheets": names, "sheet": sheet.name, "merged": bool(merged)}
    answer |= {"rows": sheet.height, "columns": sheet.width}
    rows, columns = sheet.height - request["spare_rows"], sheet.width
    if rows > request["rows"] or columns > request["columns"] or rows * columns > request["cells"]:
        return answer, b""
    output = io.BytesIO()
    text = io.TextIOWrapper(output, "utf-8", newline="")
    writer = csv.writer(text)
    for row in rows_of(sheet, merged):
        writer.writerow(row)
        if output.tell() > request["text"]:
            sys.exit(1)
    text.flush()
    return answer, output.getvalue()


def main() -> None:
    request = json.loads(sys.stdin.buffer.readline())
    try:
        answer, text = convert(sys.stdin.buffer.read(), request)
    except PasswordError:
        answer, text = {"problem": "password"}, b""
    except SystemExit, MemoryError:
        raise
    except BaseException as error:  # a Rust panic is not an Exception
        if "limit exceeded" in str(error):
            raise
        answer, text = {"problem": "damaged"}, b""
    sys.stdout.buffer.writelines([json.dumps(answer).encode(), b"\n", text])


if __name__ == "__main__":
    main()
