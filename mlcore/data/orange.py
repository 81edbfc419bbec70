"""Orange's header: under the names, a row of kinds and a row of roles. It keeps a schema in CSV."""

import re
from collections.abc import Sequence
from typing import Any
from urllib.parse import quote, unquote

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
    if not all(kind in _KINDS or " " in kind or not kind for kind in kinds):  # or a list of values
        return None
    words = [word for cell in flags for word in cell]
    has_roles = all(word in _ROLES or "=" in word for word in words)
    if not any(kind in _KINDS and len(kind) > 1 for kind in kinds):
        # Rows of data may have the letters too, but not a row of roles that is mostly blank.
        has_roles &= any(len(word) > 1 and word in _ROLES for word in words) and not all(flags)
        if not has_roles:
            return None
    if not has_roles:  # an empty row of roles was dropped as blank
        whole = all(kind in _KINDS for kind in kinds) and {"discrete", "continuous"} & set(kinds)
        recurs = any(kind == row[n] for row in rows[1:] for n, kind in enumerate(kinds))
        return (1, [{"kind": _KINDS[kind]} for kind in kinds]) if whole and not recurs else None
    declared = []
    for kind, cell in zip(kinds, flags, strict=True):
        said: dict[str, Any] = {"kind": _KINDS.get(kind, "category")} if kind else {}
        said["role"] = next((_ROLES[word] for word in cell if word in _ROLES), "attribute")
        unit = re.search(r"\bunit=([^\s#]*)#(\S*)", " ".join(cell))
        said["unit"] = tuple(map(unquote, unit.groups())) if unit else ("", "")
        declared.append(said)
    return 2, declared


def read_name(name: str) -> tuple[str, dict[str, Any]]:
    """A name without its flags, and what they declare."""
    found = _IN_NAME.fullmatch(name)
    if not found or not (found[1] or found[2]) or found[3][0] == " ":
        return name, {}
    said = {"role": _ROLES.get(found[1]), "kind": _KINDS.get(found[2].lower())}
    return found[3], {field: value for field, value in said.items() if value}
