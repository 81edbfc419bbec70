"""How large an input may be."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Limits:
    megabytes: int = 50
    rows: int = 500_000
    columns: int = 500
    cells: int = 10_000_000
    points: int = 20_000
