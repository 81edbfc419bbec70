"""Reading a row's cells as the tree's table was read. This file is copied into the export."""

from dataclasses import dataclass, field
from math import isnan, nan
from typing import Any


@dataclass
class Numbers:
    """A column that is split at thresholds."""

    decimal: str = "."
    unit: tuple[str, ...] = ()
    shared: bool = False  # a missing value is None, and goes down every branch
    odd: dict[str, Any] = field(default_factory=dict)  # cells of the table that no rule reads

    def read(self, cell: Any) -> float | None:
        as_it_is = isinstance(cell, int | float) and not isnan(cell)
        value = cell if as_it_is else self.value_of(str(cell).strip())
        return float(value) if value != "?" else None if self.shared else nan

    def value_of(self, text: str) -> float | str:
        if text in self.odd:
            return self.odd[text]
        if text.casefold() in ("", "?", "na", "n/a", "nan", "<na>", "null", "none", "-"):
            return "?"
        for sign in (*self.unit, " ", "\u00a0", "\u202f", "'"):
            text = text.replace(sign, "")
        return float(with_point(text, self.decimal).replace("−", "-"))


@dataclass
class Categories:
    """A column of named values."""

    values: list[str]
    any_case: bool = True
    shared: bool = False
    odd: dict[str, Any] = field(default_factory=dict)

    def __post_init__(self) -> None:
        self.spellings = {value: value for value in self.values} | self.odd
        self.alike: dict[object, set[str]] = {}
        for spelling, value in self.spellings.items():
            self.alike.setdefault(likeness(spelling), set()).add(value)

    def read(self, cell: Any) -> str | None:
        if isinstance(cell, str) or cell is None:
            value = self.value_of((cell or "").strip())
        elif str(cell) in ("nan", "<NA>"):
            value = self.lost_by_pandas()
        else:
            value = self.value_like(str(cell))
        return None if value == "?" and self.shared else value

    def value_of(self, text: str) -> str:
        if text in self.spellings or not text:
            return self.spellings.get(text, "?")
        return self.value_like(text) if self.any_case else text

    def value_like(self, text: str) -> str:
        alike = self.alike.get(likeness(text), set())
        return next(iter(alike)) if len(alike) == 1 else text

    def lost_by_pandas(self) -> str:
        """pandas reads a blank as NaN, and some words too, which to the tree may be values."""
        words = ("", "None", "NA", "N/A", "n/a", "null", "NULL", "NaN", "nan", "#N/A", "<NA>")
        lost = {self.spellings[word] for word in words if word in self.spellings}
        if len(lost) > 1:
            raise ValueError(
                f"NaN could stand for any of {sorted(lost)}. "
                "Read the file with pandas.read_csv(..., keep_default_na=False)."
            )
        return lost.pop() if lost else "?"


def with_point(text: str, decimal: str) -> str:
    """1,234.5 and 1.234,5 and 4,5 have one reading each. 1,234 follows the table's mark."""
    marks = [letter for letter in text if letter in ".,"]
    if len(marks) == 1:
        whole, _, part = text.partition(marks[0])
        groups = len(part) == 3 and part.isdigit() and 0 < len(whole.lstrip("+-−0")) <= 3
        decimal = decimal if groups else marks[0]
    elif marks:
        decimal = marks[-1] if marks.count(marks[-1]) == 1 else ""
    return "".join("." if c == decimal else c for c in text if c == decimal or c not in ".,")


def likeness(text: str) -> object:
    """The same for Sunny and sunny, for TRUE and True, and for 1 and 1.0."""
    try:
        return text if isnan(float(text)) else float(text)
    except ValueError:
        return " ".join(text.casefold().split())


def read_row(row: Any, columns: dict[str, Any]) -> dict[str, Any]:
    """Names are matched whatever their letter case, or the spaces around them."""
    cells = {likeness(str(name).lstrip("\ufeff")): cell for name, cell in dict(row).items()}
    return {
        name: column.read(row[name] if name in row else cells[likeness(name)])
        for name, column in columns.items()
    }
