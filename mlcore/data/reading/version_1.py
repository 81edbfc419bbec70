"""Reading the file in a version 1 scene.

Such a scene holds a file, and only the options that its user changed. Its tree and its forced
splits rest on what was then guessed about the rest, so those guesses are made again here.
"""

from collections.abc import Iterable
from dataclasses import replace

import numpy as np

from mlcore.data.numerals import number_parts
from mlcore.data.options import Log, ReadOptions
from mlcore.data.reading.cells import read_cells
from mlcore.data.reading.guessing import interpret, kinds, roles
from mlcore.data.table import Table
from mlcore.data.values import Values
from mlcore.kinds import MOST_CODES, are_codes
from mlcore.limits import USUAL_LIMITS, Limits


def read_version_1(content: bytes, options: ReadOptions, limits: Limits = USUAL_LIMITS) -> Table:
    log = Log(replace(options, shape="rows"))
    cells = read_cells(content, log, limits)
    values, schema = interpret(cells, Log(log.options))
    spare, counts = roles.find_spare(values, cells.unnamed), roles.find_counts(values, Log(options))
    target = options.target or roles.by_name_or_last(
        roles.without(values, [*spare, counts]) or values
    )
    columns = options.columns
    if columns is None:
        others = roles.without(values, [*spare, target, counts if options.repeat_counts else None])
        labels = roles.find_labels(others, values[target].known_rows(), cells)
        columns = tuple(roles.without(others, labels) or others)
    asked = options.numeric
    if asked is None and cells.declared:
        asked = tuple(name for name, kind in cells.says("kind").items() if kind == "number")
    log.settle(target=target, columns=columns, decimal=schema.decimal, numeric=())
    if _only_punctuation_merges(values.values()):
        log.settle(merge_spellings=False)
    labelled = Table(*interpret(cells, Log(log.options)), limits).row_numbers - 1
    log.settle(
        numeric=[n for n in values if n != target and _was_numeric(n, values[n], labelled, asked)]
    )
    return Table(*interpret(cells, log), limits, log)


def _only_punctuation_merges(columns: Iterable[Values]) -> bool:
    """Then letter case alone made spellings one, so `no.` and `no` were two classes."""
    by_case = by_more = False
    for values in columns:
        if not values.are_numbers:
            rows = values.known_rows()
            typed = values.categories().take(rows).distinct().values.to_pylist()
            n_by_case = len({str(text).lower() for text in typed})
            n_merged = len(values.merged(rows)[0].distinct().values)
            by_case |= n_merged <= n_by_case < len(typed)
            by_more |= n_merged < n_by_case
    return by_more and not by_case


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
