"""Step 3: from named columns to a schema. What the options and the file leave open is guessed."""

import numpy as np

from mlcore.data.options import Log
from mlcore.data.reading.guessing.kinds import guess_kinds, guess_notation
from mlcore.data.reading.guessing.roles import guess_roles
from mlcore.data.reading.rows import NamedColumns
from mlcore.data.schema import Column, Schema
from mlcore.data.values import Columns
from mlcore.words import listed


def interpret(cells: NamedColumns, log: Log) -> tuple[Columns, Schema]:
    values = guess_notation(cells, log)
    role = guess_roles(cells, values, log)
    kind = guess_kinds(cells, values, role, log)
    columns = [Column(n, role[n], kind[n], v.prefix, v.suffix) for n, v in values.items()]
    if units := [c.label for c in columns if c.unit and c.role in ("attribute", "target")]:
        log.note(f"Read as numbers with a unit: {listed(units)}.", "numeric")
    merge = log.options.merge_spellings and not _declares_alike(cells, values)
    return values, Schema(tuple(columns), next(iter(values.values())).decimal, merge)


def _declares_alike(cells: NamedColumns, values: Columns) -> bool:
    """Whether a file that declares its categories has two that only look like one."""
    return any(
        values[name].merged(np.arange(len(values[name].texts)))[1]
        for name, kind in cells.says("kind").items()
        if kind == "category" and cells.declared[name].get("role") not in ("names", "unused")
    )
