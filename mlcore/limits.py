"""How large an input may be."""

from dataclasses import dataclass

from mlcore.errors import InputError

LONGEST_LABEL = 1000  # characters in a class, a category or a column's name
TEXT_PER_MB = 2  # a workbook, or a column of counts, may stand for more text than its file has
LARGEST = 1e100  # of any number: the square of a larger one could leave the range of floats


@dataclass(frozen=True)
class Limits:
    megabytes: int = 50
    rows: int = 500_000
    columns: int = 500
    cells: int = 10_000_000
    points: int = 20_000
    seconds: int = 3600  # of the processor, for one answer of the app's page


USUAL_LIMITS = Limits()


def check_size(rows: int, columns: int, limits: Limits, spare_rows: int = 0) -> None:
    rows -= spare_rows
    for size, most, things in (
        (columns, limits.columns, "columns"),
        (rows, limits.rows, "rows"),
        (rows * columns, limits.cells, "cells"),
    ):
        if size > most:
            raise too_many(most, things)


def too_many(most: int, things: str) -> InputError:
    return InputError(f"The table has more than the limit of {most:,} {things}. Use a part of it.")
