"""Scenes of earlier versions, rewritten as the present one."""

from typing import Any

from pydantic import ConfigDict, Field

from mlcore import InputError
from mlcore.data import read_version_1
from mlcore.kinds import MISSING
from playground.knn.points import FIRST_CLASSES, Floats, Integers, Points
from playground.tables.record import TableRecord
from playground.tables.source import Source
from playground.work.host import host_limits
from playground.work.record import Record


class _Points(Record):
    features: tuple[str, ...] = ("x", "y")
    values: Floats
    labels: Integers
    ids: Integers


class _Query(Record):
    id: int
    at: tuple[float, ...]


class _Plane(Record):
    model_config = ConfigDict(extra="ignore")

    points: _Points = Field(default_factory=lambda: _Points(values=[], labels=[], ids=[]))  # type: ignore[arg-type]
    classes: tuple[str, ...] = Field(default=FIRST_CLASSES, min_length=1)
    used: tuple[int, ...] = (0, 1)
    axes: tuple[int, int | None] = (0, 1)
    queries: tuple[_Query, ...] = ()


class _File(Source):
    about: str = ""


class _Tree(Record):
    model_config = ConfigDict(extra="ignore")

    source: _File
    test_file: _File | None = None


def from_version_1(stored: dict[str, Any]) -> dict[str, Any]:
    parts = {"id3" if name == "tree" else name: part for name, part in stored.items()}
    for name, rewrite in (("knn", _plane), ("id3", _tree)):
        if isinstance(parts.get(name), dict):
            parts[name] = rewrite(parts[name])
    return parts | {"version": 2}


def _plane(stored: dict[str, Any]) -> dict[str, Any]:
    """Points were arrays, and `used` named the features in use. Now those are the attributes."""
    old = _Plane.checked(stored)
    features, used = old.points.features, sorted(old.used)
    if not used or len(set(used) & set(range(len(features)))) != len(used):
        raise InputError("Choose at least one of the table's features, each once.")
    if not set(old.axes) <= {*used, None}:
        raise InputError("The two axes must be two of the features in use.")
    if any(len(query.at) != len(features) for query in old.queries):
        raise InputError("A query needs a number for every feature.")
    # In a table, a question mark stands for a class that is not known.
    classes = [f"({name})" if name.strip() in ("", MISSING) else name for name in old.classes]
    data = Points.of(old.points.values, old.points.labels, features).written(classes).data
    assert data is not None
    schema, unused = data.schema, sorted(set(range(len(features))) - set(used))
    for place in unused:
        schema = schema.with_role(features[place], "unused")
    queries = [
        {"id": q.id, "at": [q.at[f] for f in used], "aside": {features[f]: q.at[f] for f in unused}}
        for q in old.queries
    ]
    return _without(stored, "points", "used") | {
        "data": data.with_schema(schema),
        "classes": classes,
        "axes": [None if axis is None else used.index(axis) for axis in old.axes],
        "queries": queries,
    }


def _tree(stored: dict[str, Any]) -> dict[str, Any]:
    """The table was its file. It is read once more, with the guesses of that release."""
    old = _Tree.checked(stored)
    file = _bare(old.source)
    table = read_version_1(file.content, file.options, host_limits())
    return _without(stored, "source") | {
        "title": file.name,
        "about": old.source.about,
        "data": TableRecord.from_table(table, file),
        "test_file": old.test_file and _bare(old.test_file),
    }


def _bare(file: _File) -> Source:
    return Source(name=file.name, content=file.content, options=file.options)


def _without(stored: dict[str, Any], *names: str) -> dict[str, Any]:
    return {name: value for name, value in stored.items() if name not in names}
