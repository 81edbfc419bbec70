"""Excel and OpenDocument workbooks.

A few kilobytes can describe a sheet of gigabytes, and calamine aborts the process when it cannot
have them. So it runs in a process of its own, which is stopped if it outgrows the file.
"""

import io
import json
import subprocess
import sys
import time
import zipfile
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import suppress
from dataclasses import asdict
from pathlib import Path

lazy import psutil

from mlcore.data.notes import quoted
from mlcore.data.options import Log
from mlcore.data.reading.forms.delimited import split
from mlcore.data.reading.rows import SPARE_ROWS, TextRows
from mlcore.errors import InputError
from mlcore.limits import TEXT_PER_MB, Limits, check_size
from mlcore.progress import report
from mlcore.words import listed

_ZIP, _OLD_EXCEL = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
_MB = 2**20
_UNPACKED_PER_MB = 10  # sheets are wordy XML, about ten times the same table as CSV
_BYTES_PER_CELL = 120  # what calamine needs at its peak
_DAMAGED = "The workbook is damaged, or is not a spreadsheet. Save it again as .xlsx or CSV."
_PASTE = "Copy the table from it and paste that."
_OTHER_ARCHIVES = {
    "word": f"a Word document. {_PASTE}",
    "ppt": f"a PowerPoint presentation. {_PASTE}",
    "content.xml": f"a document, and not a spreadsheet. {_PASTE}",
    "Index": "from Apple's Numbers or Pages. Export the table as CSV or Excel.",
}


def is_workbook(data: bytes) -> bool:
    return data.startswith((_ZIP, _OLD_EXCEL))


def read_workbook(data: bytes, log: Log, limits: Limits) -> TextRows:
    request = {"sheet": log.options.sheet, "spare_rows": SPARE_ROWS, **asdict(limits)}
    request["text"] = TEXT_PER_MB * limits.megabytes * _MB
    output = _convert(data, request, _unpacked_size(data, limits), limits)
    first_line, _, text = output.partition(b"\n")
    answer = json.loads(first_line)
    if answer.get("problem") == "password":
        raise InputError("The workbook has a password. Save a copy without one.")
    if answer.get("problem") == "damaged":
        raise InputError(_DAMAGED)
    sheets, sheet, asked = tuple(answer["sheets"]), answer["sheet"], log.options.sheet
    log.sheets = sheets
    log.settle(sheet=sheet)
    try:
        check_size(answer["rows"], answer["columns"], limits, SPARE_ROWS)
    except InputError as error:
        raise InputError(f"{error} A stray cell far from the table counts too.") from error
    if asked != sheet and len(sheets) > 1:
        others = listed([quoted(name) for name in sheets if name != sheet])
        log.note(f"The sheet {quoted(sheet)} is read. The workbook also has {others}.", "sheet")
    if answer["merged"]:
        log.note("A cell that is merged over several rows counts for each of them.")
    return split(text, ",", limits)


def _unpacked_size(data: bytes, limits: Limits) -> int:
    if data.startswith(_OLD_EXCEL):
        if (
            "WordDocument".encode("utf-16-le") in data
            and "Book".encode("utf-16-le")[2:] not in data
        ):
            raise InputError(f"The file is a Word document. {_PASTE}")
        return len(data)
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            size = sum(member.file_size for member in archive.infolist())
            names = archive.namelist()
    except (zipfile.BadZipFile, ValueError, NotImplementedError) as error:
        raise InputError(_DAMAGED) from error
    _refuse_other_archives(names, data)
    most = _UNPACKED_PER_MB * limits.megabytes
    if size > most * _MB:
        raise InputError(f"The workbook unpacks to over the limit of {most} MB. Use a part of it.")
    return size


def _refuse_other_archives(names: list[str], data: bytes) -> None:
    folders = {name.partition("/")[0] for name in names}
    if "xl" in folders or b"opendocument.spreadsheet" in data[:200]:
        return
    if "content.xml" in folders and b"opendocument." not in data[:200]:
        return  # an OpenDocument file that does not say what it is
    for folder, problem in _OTHER_ARCHIVES.items():
        if folder in folders:
            raise InputError(f"The file is {problem}")
    raise InputError("The file is a zip archive. Unpack it, and choose the table that is in it.")


def _convert(data: bytes, request: dict, size: int, limits: Limits) -> bytes:
    """Run sheet_to_csv.py, allowing it the memory and time that a file of this size needs."""
    memory = 200 * _MB + min(12 * size, _BYTES_PER_CELL * limits.cells)
    start, seconds = time.monotonic(), 20 + size / (3 * _MB)
    script = Path(__file__).with_name("sheet_to_csv.py")
    pipe = subprocess.PIPE
    child = psutil.Popen([sys.executable, "-P", script], stdin=pipe, stdout=pipe, stderr=pipe)

    def family() -> list[psutil.Process]:
        # On Windows, a virtual environment's python.exe starts the real one as its child.
        return [*child.children(), child] if psutil.WINDOWS else [child]

    with ThreadPoolExecutor(1) as pool:
        talk = pool.submit(child.communicate, json.dumps(request).encode() + b"\n" + data)
        try:
            while not wait([talk], timeout=0.01).done and time.monotonic() < start + seconds:
                report(min(0.9, (time.monotonic() - start) / (1 + size / (20 * _MB))))
                with suppress(psutil.NoSuchProcess):
                    if sum(process.memory_info().rss for process in family()) > memory:
                        break
        finally:  # also when the visitor stops the work
            with suppress(psutil.NoSuchProcess):
                for process in [] if talk.done() else family():
                    process.kill()
    if child.returncode:
        raise InputError(
            f"The sheet unpacks to too much: the limits are {limits.rows:,} rows, "
            f"{limits.columns:,} columns, {limits.cells:,} cells and {limits.megabytes} MB. "
            "A stray cell far from the table counts too, so copy the table to a new workbook."
        )
    return talk.result()[0]
