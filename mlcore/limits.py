"""How large an input may be."""

from dataclasses import dataclass

LARGEST = 1e100  # of any number: the square of a larger one could leave the range of floats


@dataclass(frozen=True)
class Limits:
    megabytes: int = 50
    rows: int = 500_000
    columns: int = 500
    cells: int = 10_000_000
    points: int = 20_000
