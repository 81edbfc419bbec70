"""Reading the file in a version 1 scene.

Such a scene holds a file, and only the options that its user changed. Its tree and its forced
splits rest on what was then guessed about the rest, so those guesses are made again here.
"""

from dataclasses import replace

import numpy as np

from mlcore.data.numerals import number_parts
from mlcore.data.options import Log, ReadOptions
from mlcore.data.reading import kinds, roles
from mlcore.data.reading.guessing import interpret
from mlcore.data.reading.read import read_columns
from mlcore.data.table import Table
from mlcore.data.values import Values
from mlcore.kinds import MOST_CODES, are_codes
from mlcore.limits import USUAL_LIMITS, Limits


def read_version_1(content: bytes, options: ReadOptions, limits: Limits = USUAL_LIMITS) -> Table:
    log = Log(replace(options, shape="rows"))
    body = read_columns(content, log, limits)
    values, schema = interpret(body, Log(log.options))
    spare, counts = roles.find_spare(values, body.unnamed), roles.find_counts(values, Log(options))
    usable = [name for name in values if name not in [*spare, counts]]
    target = options.target or roles.by_name_or_last(usable or values)
    classes = values[target].categories()
    rows = np.flatnonzero(classes.by_row(classes.known()))
    columns = options.columns
    if columns is None:
        candidates = {n: v for n, v in values.items() if n not in [*spare, target]}
        if options.repeat_counts:
            candidates.pop(counts or "", None)
        labels = roles.find_labels(candidates, rows, next(iter(values)), body.unnamed)
        columns = tuple(name for name in candidates if name not in labels) or tuple(candidates)
    asked = options.numeric
    if asked is None and body.declared:
        asked = tuple(n for n, said in body.declared.items() if said.get("kind") == "number")
    log.settle(target=target, columns=columns, decimal=schema.decimal, numeric=())
    labelled = Table(*interpret(body, Log(log.options)), limits).row_numbers - 1
    log.settle(
        numeric=[n for n in values if n != target and _was_numeric(n, values[n], labelled, asked)]
    )
    return Table(*interpret(body, log), limits, log)


def _was_numeric(
    name: str, values: Values, rows: np.ndarray, asked: tuple[str, ...] | None
) -> bool:
    """Then a stray word made a column text, and so did any unit but a sign on many numbers."""
    first = number_parts(values.texts.values[int(values.is_number.argmax())].as_py())
    lettered = first is not None and any(map(str.isalpha, first["suffix"] or ""))
    if lettered or values.texts.by_row(values.is_stray)[rows].any():
        return False
    if asked is not None:
        return name in asked
    few_prices = (values.prefix or values.suffix) and values.is_number.sum() <= MOST_CODES
    return kinds.holds_numbers(values) and not few_prices and not are_codes(values.floats(rows))
