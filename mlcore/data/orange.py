"""Orange's header: under the names, a row of kinds and a row of roles. It keeps a schema in CSV."""

import re
from collections.abc import Sequence
from typing import Any
from urllib.parse import quote, unquote

from mlcore.data.numerals import number_parts
from mlcore.data.schema import Column

_KINDS = dict.fromkeys(["discrete", "d", "string", "s", "text", "time", "t"], "category")
_KINDS |= dict.fromkeys(["continuous", "c"], "number")
_FLAGS = {"target": "class", "names": "meta", "unused": "ignore", "count": "weight"}
_ROLES = {word: role for role, flag in _FLAGS.items() for word in (flag, flag[0])}
_IN_NAME = re.compile("([cmiw]?)([CDST]?)#(.+)")  # the short form, as in cD#play


def header_cells(column: Column) -> tuple[str, str]:
    flags = [_FLAGS[column.role]] if column.role in _FLAGS else []
    if column.prefix or column.suffix:
        unit = (quote(part, safe="$") for part in (column.prefix, column.suffix))
        flags.append(f"unit={'#'.join(unit)}")
    text = "string" if column.role == "names" else "discrete"
    return "continuous" if column.kind == "number" else text, " ".join(flags)


def read_header(rows: Sequence[Sequence[str]]) -> tuple[int, list[dict[str, Any]]] | None:
    """How many of the rows under the names are declarations, and what they say of each column."""
    if len(rows) < 2 or not any(map(_KINDS.get, rows[0])):
        return None
    kinds, flags = rows[0], [cell.split() for cell in rows[1]]
    if _are_kinds_and_roles(kinds, flags):
        return 2, list(map(_declared, kinds, flags, strict=False))
    if _are_kinds_alone(kinds, rows[1:]):  # the row of roles was blank, or left out
        return 1, [{"kind": _KINDS[kind]} for kind in kinds]
    return None


def _are_kinds_and_roles(kinds: Sequence[str], flags: list[list[str]]) -> bool:
    words = [*cell for cell in flags]
    if not all(kind in _KINDS or " " in kind or not kind for kind in kinds):  # or a list of values
        return False
    if not all(word in _ROLES or "=" in word for word in words):
        return False
    # Rows of data may have the letters too, but not a row of roles that is partly blank.
    spelt_out = any(kind in _KINDS and len(kind) > 1 for kind in kinds)
    return spelt_out or (any(word in _FLAGS.values() for word in words) and not all(flags))


def _are_kinds_alone(kinds: Sequence[str], below: Sequence[Sequence[str]]) -> bool:
    columns = list(zip(kinds, zip(*below, strict=True), strict=True))
    if any(kind not in _KINDS or kind in cells for kind, cells in columns):
        return False
    if {"discrete", "continuous"} & set(kinds):
        return True
    # Letters are data if they stand over more letters, or if a c stands over words.
    if over_c := [cells for kind, cells in columns if kind == "c"]:
        return all(any(map(number_parts, cells)) for cells in over_c)
    letters = any(re.fullmatch("[a-z]", cell) for row in below for cell in row)
    return "d" in kinds and not letters


def _declared(kind: str, flags: list[str]) -> dict[str, Any]:
    said: dict[str, Any] = {"kind": _KINDS.get(kind, "category")} if kind else {}
    said["role"] = next((_ROLES[word] for word in flags if word in _ROLES), "attribute")
    unit = re.search(r"\bunit=([^\s#]*)#(\S*)", " ".join(flags))
    said["unit"] = tuple(map(unquote, unit.groups())) if unit else ("", "")
    return said


def read_name(name: str) -> tuple[str, dict[str, Any]]:
    """A name without its flags, and what they declare."""
    found = _IN_NAME.fullmatch(name)
    if not found or not (found[1] or found[2]) or found[3][0] == " ":
        return name, {}
    said = {"role": _ROLES.get(found[1]), "kind": _KINDS.get(found[2].lower())}
    return found[3], {field: value for field, value in said.items() if value}
