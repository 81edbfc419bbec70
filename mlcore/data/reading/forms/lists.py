"""Tables copied from a program: lists in Python, arrays as NumPy prints them, MATLAB's matrices.

The text is only taken apart at its brackets. Nothing in it is run.
"""

import re
from collections.abc import Iterator
from typing import Any

from mlcore.data.reading.forms.lines import SAMPLE_BYTES
from mlcore.data.reading.rows import SplitLine
from mlcore.errors import InputError

_START = re.compile(
    r"(?:\s*+(?:#|%|import |from )[^\n]*+)*+\s*+"
    r"(?:(?:[\w.]+ *(?:=|<-)\s*)?(?:[\w.]+\(\s*)?(?:\[|\{\s*['\"]\w)"
    r"|\((?!\w+ *[=:])(?:[^()\n]*\)\s*,?\s*[(\n]|\())"
)
_END = re.compile(r"[\])}][\s;,]*(#[^\n]*\s*)?$")
_TOKEN = re.compile(
    r"""(?:\#|import\ |from\ )[^\n]*
    | (?P<name>[\w.]++(?=\ *(?:=|<-))|(?:'[^'\n]*+'|"[^"\n]*+")(?=\ *:))\ *(?:=|<-|:)
    | (?P<call>[\w.]++\() | (?P<open>[\[(]) | (?P<close>[\])]) | (?P<end>[;\n])
    | '(?P<single>(?:[^'\\\n]|\\.)*+)' | "(?P<double>(?:[^"\\\n]|\\.)*+)"
    | (?P<word>[\w.]++[^\s,;()\[\]{}]*+|[^\s,;()\[\]{}]++)""",
    re.VERBOSE,
)
_DEEPEST = 6
_ROW_END = None


def are_lists(data: bytes) -> bool:
    start, end = (part.decode(errors="ignore") for part in (data[:SAMPLE_BYTES], data[-200:]))
    return bool(_START.match(start) and _END.search(end))


def read_lists(text: str) -> Iterator[SplitLine]:
    """Rows, or lists that are set side by side as columns, such as X and y."""
    lists = _parsed(text)
    if len(lists) > 1 and not any(name for name, _ in lists):
        return ((line, _flat(row)) for line, (_, row) in enumerate(lists, 1))
    blocks = [(name, _rows(items)) for name, items in lists]
    if len(blocks) == 1:
        return enumerate(blocks[0][1], 1)
    height = max((len(rows) for _, rows in blocks), default=0)
    if height == 1:
        height = len(blocks[0][1][0])
    header: list[str] = []
    columns: list[list[list[str]]] = []
    given: list[str] = []
    for name, rows in blocks:
        if len(rows) == 1 and len(rows[0]) == height and name != "columns":
            rows = [[cell] for cell in rows[0]]
        if len(rows) == height:
            width = len(rows[0])
            header += [name] if width == 1 else [f"{name}{n}" for n in range(1, width + 1)]
            columns.append(rows)
        elif len(rows) == 1 and not given:
            given = rows[0]
        else:
            raise InputError(f"The list {name} is not as long as the others, which have {height}.")
    if given and len(given) not in (len(header), len(header) - 1):
        raise InputError(f"One list has {len(given)} items, but the others have {height}.")
    body = ([*part for part in parts] for parts in zip(*columns, strict=True))
    return enumerate([given + header[len(given) :], *body], 1)


def _parsed(text: str) -> list[tuple[str, list[Any]]]:
    """Each outermost list, with the name that it is given to."""
    lists: list[tuple[str, list[Any]]] = []
    opened: list[list[Any] | None] = []  # None for the bracket of a call, such as array(
    name = ""
    for token in _TOKEN.finditer(text):
        inside = next((items for items in reversed(opened) if items is not None), None)
        kind = token.lastgroup
        if len(opened) > _DEEPEST or (kind == "close" and not opened):
            break
        if kind == "name":
            name = token["name"].strip("'\"")
        elif kind == "call":
            opened.append(None)
        elif kind == "open":
            items: list[Any] = []
            opened.append(items)
            if inside is None:
                lists.append((name, items))
            else:
                inside.append(items)
        elif kind == "close":
            opened.pop()
        elif kind and inside is not None:
            inside.append(_ROW_END if kind == "end" else re.sub(r"\\(['\"\\])", r"\1", token[kind]))
    else:
        if not opened:
            return lists
    raise InputError("The brackets of the list do not pair up, or go too deep. Mend them.")


def _rows(items: list[Any]) -> list[list[str]]:
    if any(isinstance(item, list) for item in items):
        return [_flat([item]) for item in items if item is not _ROW_END]
    rows: list[list[str]] = [[]]
    for item in items:
        if item is _ROW_END:
            rows.append([])
        else:
            rows[-1].append(item)
    return [row for row in rows if row] or [[]]


def _flat(items: list[Any]) -> list[str]:
    parts = (_flat(item) if isinstance(item, list) else [item] for item in items)
    return [cell for part in parts for cell in part if cell is not _ROW_END]
