"""Step 1: from a path, a file or bytes to rows of text. The form is told from the content."""

import codecs
import os
import re
from pathlib import Path
from typing import IO

import chardet

from mlcore.data.notes import ReadError
from mlcore.data.options import ENCODINGS, Log
from mlcore.data.reading.forms.lines import last_line
from mlcore.data.reading.forms.text import read_text
from mlcore.data.reading.forms.weka import is_arff, read_arff
from mlcore.data.reading.forms.workbook import is_workbook, read_workbook
from mlcore.data.reading.rows import NamedColumns, TextRows
from mlcore.errors import InputError
from mlcore.limits import Limits

Readable = str | os.PathLike[str] | IO[bytes] | IO[str] | bytes

_SAVE_AS = "Save the table as CSV or as an Excel workbook, or paste its cells."
_OTHER_FORMS = {
    rb"\x1f\x8b|BZh[1-9]1AY|\xfd7zXZ|7z\xbc\xaf|Rar!\x1a": "is compressed. Unpack it first.",
    rb"%PDF-": "is a PDF. Copy the table from it and paste that.",
    rb"\x89PNG|\xff\xd8\xff|GIF8[79]a": f"is a picture. {_SAVE_AS}",
    rb"(?i)\s*<(!doctype|html|\?xml|table)[\s>]": f"is a web page or XML. {_SAVE_AS}",
    rb'\s*(\[\s*)?\{\s*"[^"\n]*"\s*:': f"is JSON. {_SAVE_AS}",
    rb"\s*(\w+ *= *)?\[\s*\{\s*['\"]": f"is a list of dictionaries. {_SAVE_AS}",
    rb"\{\\rtf": f"is rich text. {_SAVE_AS}",
}


def read_form(
    source: Readable, log: Log, limits: Limits, one_column: bool
) -> TextRows | NamedColumns:
    """ARFF names its columns itself, and so gives cells. The other forms give rows."""
    data = _content(source, log, limits)
    if is_workbook(data):
        return read_workbook(data, log, limits)
    for start, problem in _OTHER_FORMS.items():
        if re.match(start, data[:1000].removeprefix(codecs.BOM_UTF8)):
            raise InputError(f"The file {problem}")
    data = _as_utf8(data, log)
    if is_arff(data):
        return read_arff(data, log, limits)
    return read_text(data, log, limits, one_column)


def _content(source: Readable, log: Log, limits: Limits) -> bytes:
    most = limits.megabytes * 2**20
    try:
        if isinstance(source, str | os.PathLike):
            with Path(source).open("rb") as file:
                return _content(file, log, limits)
        if isinstance(source, bytes | bytearray | memoryview):
            content: bytes | str = bytes(source)
        else:
            if source.seekable():  # an upload may have been read before
                source.seek(0)
            content = source.read(most + 1)
        if isinstance(content, str):
            content = content.encode()
            log.settle(encoding="utf-8")
    except InputError:
        raise
    except (OSError, ValueError) as error:
        cause = getattr(error, "strerror", None) or error
        raise InputError(f"The file cannot be read ({cause}). Choose it again.") from error
    if len(content) > most:
        raise InputError(f"The file is over the limit of {limits.megabytes} MB. Use a part of it.")
    return content


def _as_utf8(data: bytes, log: Log) -> bytes:
    found = log.options.encoding or _guess_encoding(data)
    encoding = found or "utf-8"
    label = ENCODINGS.get(encoding, encoding)
    try:
        if encoding != "utf-8" or not data.isascii():
            data = data.decode(encoding).lstrip("\ufeff").encode()
    except UnicodeDecodeError as error:
        if found is None:
            raise InputError(f"The file is neither text nor a workbook. {_SAVE_AS}") from error
        line = last_line(data[: error.start].decode(encoding, "ignore").encode())
        raise ReadError(
            f"Line {line:,} is not {label} text. Choose another encoding, or save it as UTF-8.",
            "encoding",
        ) from error
    except (LookupError, ValueError) as error:
        raise ReadError(
            f"The file cannot be read as {label}. Choose another encoding.", "encoding"
        ) from error
    data = data.rstrip(b"\x00\x1a")  # padding, and the end mark of DOS
    if b"\x00" in data:
        line = last_line(data[: data.index(0)])
        raise InputError(
            f"Line {line:,} has a zero byte: the file is damaged, or is not text. {_SAVE_AS}"
        )
    if log.options.encoding is None and not encoding.startswith("utf"):
        log.note(f"The text is read as {label}. If letters look wrong, change that.", "encoding")
    log.settle(encoding=encoding)
    return data


def _guess_encoding(data: bytes) -> str | None:
    accent = None if data.isascii() else re.search(rb"[\x80-\xff]", data)  # it may be far down
    start = accent.start() // 4 * 4 if accent else 0
    sample = data[max(0, start - 1000) :]
    choices = [*ENCODINGS, "utf-8-sig", "ascii"]
    found = chardet.detect(sample, include_encodings=choices, compat_names=False)["encoding"]
    return "utf-8" if found in ("ascii", "utf-8-sig") else found and codecs.lookup(found).name
