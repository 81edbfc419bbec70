"""From named columns of cells to a schema. What the options and the file leave open is guessed."""

from collections.abc import Collection

import numpy as np

from mlcore.data.options import Log
from mlcore.data.reading import kinds, roles
from mlcore.data.reading.rows import Body
from mlcore.data.schema import Column, Kind, Role, Schema
from mlcore.data.values import Values
from mlcore.kinds import is_measurement
from mlcore.limits import LONGEST_LABEL
from mlcore.progress import track
from mlcore.words import listed


def interpret(body: Body, log: Log) -> tuple[dict[str, Values], Schema]:
    values = _values(body, log)
    role = _roles(body, values, log)
    kind = _kinds(body, values, role, log)
    columns = [Column(n, role[n], kind[n], v.prefix, v.suffix) for n, v in values.items()]
    if units := [c.label for c in columns if c.unit and c.role in ("attribute", "target")]:
        log.note(f"Read as numbers with a unit: {listed(units)}.", "numeric")
    merge = log.options.merge_spellings and not _declares_alike(body, values)
    return values, Schema(tuple(columns), next(iter(values.values())).decimal, merge)


def _values(body: Body, log: Log) -> dict[str, Values]:
    written = {name: kinds.written_numbers(texts) for name, texts in body.columns.items()}
    decimal = log.options.decimal or kinds.guess_decimal(written.values(), log)
    return {
        name: Values(
            texts,
            decimal,
            *body.declared.get(name, {}).get("unit", kinds.guess_unit(written[name])),
        )
        for name, texts in body.columns.items()
    }


def _roles(body: Body, values: roles.Columns, log: Log) -> dict[str, Role]:
    options = log.options
    said: dict[str, Role] = {n: d["role"] for n, d in body.declared.items() if "role" in d}
    declared = {role: name for name, role in reversed(said.items())}
    spare = roles.find_spare(values, body.unnamed)
    counts = declared.get("count") or (None if said else roles.find_counts(values, log))
    target = options.target or declared.get("target")
    if target is None:
        usable = {n: v for n, v in values.items() if said.get(n, "attribute") == "attribute"}
        usable.pop(counts or "", None)
        target = roles.guess_target(usable or values, spare, body.unnamed, log)
    roles.check_target(target, values)
    fixed: dict[str, Role] = {counts: "count"} if counts and options.repeat_counts else {}
    fixed[target] = "target"
    others = {name: column for name, column in values.items() if name not in fixed}

    classes = values[target].categories()
    rows = np.flatnonzero(classes.by_row(classes.known()))
    candidates = {name: column for name, column in others.items() if name not in spare}
    settled = all(name in said for name in others)  # the file gives every column its role
    labels = [name for name in others if said.get(name) == "names"]
    candidates = {name: column for name, column in candidates.items() if name not in said}
    labels += roles.find_labels(candidates, rows, next(iter(values)), body.unnamed)
    labels += [n for n, v in candidates.items() if n not in labels and roles.holds_names(v, rows)]
    if options.columns is not None or settled:
        asked = options.columns
        if asked is None:
            asked = tuple(
                n for n in others if said.get(n) in (None, "attribute", "target", "count")
            )
        in_use = [name for name in others if name in asked]
        if unused := [name for name in others if name not in asked]:
            log.note(f"Not in use: {listed(unused)}.", "columns")
    else:
        free = {name: column for name, column in others.items() if said.get(name) != "unused"}
        in_use = _guess_attributes(free, spare, labels, log)
    labels = sorted((n for n in labels if n not in in_use), key=lambda n: values[n].are_numbers)
    role: dict[str, Role] = {name: "attribute" if name in in_use else "unused" for name in others}
    if labels:
        role[labels[0]] = "names"
    return role | fixed


def _guess_attributes(
    others: roles.Columns, spare: Collection[str], labels: list[str], log: Log
) -> list[str]:
    if empty := [name for name in others if name in spare]:
        log.note(f"Left out for being empty, or nearly so: {listed(empty)}.", "columns")
    usable = [name for name in others if name not in spare]
    long = [name for name in usable if others[name].texts.has_longer_than(LONGEST_LABEL)]
    if 0 < len(long) < len(usable):
        text = f"Left out for cells of over {LONGEST_LABEL:,} characters: {listed(long)}."
        log.note(text, "columns")
        usable = [name for name in usable if name not in long]
    # If only labels are left, the last of them is the likeliest to be an attribute.
    in_use = [name for name in usable if name not in labels] or usable[-1:]
    if left_out := [name for name in usable if name not in in_use]:
        verb = (
            "looks like a row label, so it is" if len(left_out) == 1 else "name rows, so they are"
        )
        log.note(f"{listed(left_out)} {verb} left out.", "columns")
    return in_use


def _kinds(body: Body, values: roles.Columns, role: dict[str, Role], log: Log) -> dict[str, Kind]:
    asked, codes = log.options.numeric, []
    kind: dict[str, Kind] = {}
    for name in track(values):
        column, declared = values[name], body.declared.get(name, {}).get("kind")
        if asked is not None and role[name] in ("attribute", "target"):
            number = name in asked and (column.is_number.any() or not column.is_stray.any())
        elif declared:
            number = declared == "number"
        elif not kinds.holds_numbers(column):
            number = False
        elif role[name] == "target":
            number = is_measurement(column.floats())
        else:
            number = not kinds.holds_codes(column)
            codes += [name] * (not number and role[name] == "attribute")
        kind[name] = "number" if number else "category"
    if codes:
        text = f"The few whole numbers of {listed(codes)} are read as categories."
        log.note(text, "numeric", tuple(codes))
    if asked is None and any("kind" in declared for declared in body.declared.values()):
        log.settle(numeric=[name for name in kind if kind[name] == "number"])
    return kind


def _declares_alike(body: Body, values: roles.Columns) -> bool:
    """Whether a file that declares its categories has two that only look like one."""
    return any(
        values[name].merged(np.arange(len(values[name].texts)))[1]
        for name, declared in body.declared.items()
        if declared.get("kind") == "category" and declared.get("role") not in ("names", "unused")
    )
