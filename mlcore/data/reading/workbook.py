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

from mlcore.data.notes import quoted
from mlcore.data.options import Log
from mlcore.data.reading.delimited import split
from mlcore.data.reading.rows import SPARE_ROWS, Rows
from mlcore.errors import InputError
from mlcore.limits import Limits, check_size
from mlcore.words import listed

_ZIP, _OLD_EXCEL = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
_MB = 2**20
_UNPACKED_PER_MB = 10  # sheets are wordy XML, about ten times the same table as CSV
_BYTES_PER_CELL = 120  # what calamine needs at its peak
_DAMAGED = "The workbook is damaged, or is not a spreadsheet. Save it again as .xlsx or CSV."


def is_workbook(data: bytes) -> bool:
    return data.startswith((_ZIP, _OLD_EXCEL))


def read_workbook(data: bytes, log: Log, limits: Limits) -> Rows:
    request = {"sheet": log.options.sheet, "spare_rows": SPARE_ROWS, **asdict(limits)}
    output = _convert(data, request, _unpacked_size(data, limits), limits)
    first_line, _, text = output.partition(b"\n")
    answer = json.loads(first_line)
    if answer.get("problem") == "password":
        raise InputError("The workbook has a password. Save a copy without one.")
    if answer.get("problem") == "damaged":
        raise InputError(_DAMAGED)
    sheets, sheet = tuple(answer["sheets"]), answer["sheet"]
    log.sheets = sheets
    try:
        check_size(answer["rows"], answer["columns"], limits, SPARE_ROWS)
    except InputError as error:
        raise InputError(f"{error} A stray cell far from the table counts too.") from error
    if log.options.sheet != sheet and len(sheets) > 1:
        others = listed([quoted(name) for name in sheets if name != sheet])
        log.note(f"The sheet {quoted(sheet)} is read. The workbook also has {others}.", "sheet")
    if answer["merged"]:
        log.note("A cell that is merged over several rows counts for each of them.")
    log.settle(sheet=sheet)
    return split(text, ",", '"', limits)


def _unpacked_size(data: bytes, limits: Limits) -> int:
    if data.startswith(_OLD_EXCEL):
        return len(data)
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            size = sum(member.file_size for member in archive.infolist())
    except (zipfile.BadZipFile, ValueError, NotImplementedError) as error:
        raise InputError(_DAMAGED) from error
    most = _UNPACKED_PER_MB * limits.megabytes
    if size > most * _MB:
        raise InputError(f"The workbook unpacks to over the limit of {most} MB. Use a part of it.")
    return size


def _convert(data: bytes, request: dict, size: int, limits: Limits) -> bytes:
    """Run sheet_to_csv.py, allowing it the memory and time that a file of this size needs."""
    import psutil

    memory = 200 * _MB + min(12 * size, _BYTES_PER_CELL * limits.cells)
    deadline = time.monotonic() + 20 + size / (3 * _MB)
    script = Path(__file__).with_name("sheet_to_csv.py")
    pipe = subprocess.PIPE
    child = psutil.Popen([sys.executable, "-P", script], stdin=pipe, stdout=pipe, stderr=pipe)
    with ThreadPoolExecutor(1) as pool:
        talk = pool.submit(child.communicate, json.dumps(request).encode() + b"\n" + data)
        while not wait([talk], timeout=0.01).done:
            with suppress(psutil.NoSuchProcess):
                # On Windows, a virtual environment's python.exe starts the real one as its child.
                family = [*child.children(), child] if psutil.WINDOWS else [child]
                used = sum(process.memory_info().rss for process in family)
                if used > memory or time.monotonic() > deadline:
                    for process in family:
                        process.kill()
    if child.returncode:
        raise InputError(
            f"The sheet unpacks to too much: the limits are {limits.rows:,} rows, "
            f"{limits.columns:,} columns, {limits.cells:,} cells and {limits.megabytes} MB. "
            "A stray cell far from the table counts too, so copy the table to a new workbook."
        )
    return talk.result()[0]
