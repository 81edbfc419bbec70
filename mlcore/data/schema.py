"""What a table's cells stand for: each column's role, kind and unit."""

from dataclasses import dataclass, replace
from typing import Any, Literal, get_args

from mlcore.data.notes import quoted
from mlcore.data.numerals import cell_text, parse_number
from mlcore.errors import InputError
from mlcore.limits import LONGEST_LABEL

Role = Literal["attribute", "target", "names", "count", "unused"]
Kind = Literal["category", "number"]
_LONGEST_UNIT = 30


@dataclass(frozen=True)
class Column:
    name: str
    role: Role = "attribute"
    kind: Kind = "category"
    prefix: str = ""  # the unit of its numbers, as in $40
    suffix: str = ""  # or as in 158 cm, with the space

    def __post_init__(self) -> None:
        if self.role not in get_args(Role) or self.kind not in get_args(Kind):
            raise InputError(f"The column {quoted(self.name)} has an unknown role or kind.")
        if len(self.name) > LONGEST_LABEL:
            raise InputError(
                f"The name {quoted(self.name)} is over the limit of {LONGEST_LABEL:,} characters. "
                "Shorten it."
            )
        if len(self.prefix + self.suffix) > _LONGEST_UNIT:
            raise InputError(f"A unit may have at most {_LONGEST_UNIT} characters.")

    @property
    def unit(self) -> str:
        return (self.prefix + self.suffix).strip() if self.kind == "number" else ""

    @property
    def label(self) -> str:
        """The name for an axis or a heading."""
        said = not self.unit or f"({self.unit})" in self.name
        return self.name if said else f"{self.name} ({self.unit})"

    def with_unit(self, number: str) -> str:
        digits = number.lstrip("-−")
        return f"{number.removesuffix(digits)}{self.prefix}{digits}{self.suffix}"


@dataclass(frozen=True)
class Schema:
    columns: tuple[Column, ...]
    decimal: str = "."
    merge_spellings: bool = True

    def __post_init__(self) -> None:
        object.__setattr__(self, "columns", tuple(self.columns))
        if len(set(self.names)) < len(self.columns) or not all(map(str.strip, self.names)):
            raise InputError("Each column needs a name of its own.")
        if len(self.having("target")) != 1:
            raise InputError("A table needs exactly one class column.")
        if len(self.having("names")) > 1 or len(self.having("count")) > 1:
            raise InputError("Only one column may name the rows, and only one may count them.")
        if self.decimal not in (".", ","):
            raise InputError("The decimal mark must be a point or a comma.")

    def __getitem__(self, name: str) -> Column:
        for column in self.columns:
            if column.name == name:
                return column
        raise InputError(f"The table has no column {quoted(name)}.")

    @property
    def names(self) -> tuple[str, ...]:
        return tuple(column.name for column in self.columns)

    @property
    def target(self) -> Column:
        return self[self.having("target")[0]]

    @property
    def attributes(self) -> tuple[Column, ...]:
        return tuple(column for column in self.columns if column.role == "attribute")

    def having(self, role: Role) -> tuple[str, ...]:
        return tuple(column.name for column in self.columns if column.role == role)

    def with_column(self, name: str, /, **changes: Any) -> Schema:
        old = self[name]
        columns = (replace(old, **changes) if column is old else column for column in self.columns)
        return replace(self, columns=tuple(columns))

    def with_role(self, name: str, role: Role) -> Schema:
        """A role that only one column may have is taken from the column that had it."""
        after: dict[Role, Role] = {"target": "attribute", "names": "unused", "count": "unused"}
        roles = dict.fromkeys(self.having(role), after.get(role, role)) | {self[name].name: role}
        columns = (replace(c, role=roles.get(c.name, c.role)) for c in self.columns)
        return replace(self, columns=tuple(columns))

    def parse_number(self, name: str, text: str) -> float:
        """A typed number, read as it would be in that column."""
        return parse_number(text, self.decimal, self[name].prefix, self[name].suffix)

    def cell_text(self, cell: str | float, missing: str = "") -> str:
        return cell_text(cell, missing, self.decimal)
