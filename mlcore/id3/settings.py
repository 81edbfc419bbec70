"""What the user may choose about how a tree grows."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass
from numbers import Integral

from pandas.api.types import is_list_like

from mlcore.errors import InputError
from mlcore.id3.information import CRITERIA

Path = tuple[tuple[str, str], ...]  # (attribute, key) for each branch from the root


@dataclass(eq=False)
class Settings:
    criterion: str = "gain"
    stop_at_zero_gain: bool = False
    max_depth: int | None = None
    numeric: Collection[str] | None = None  # exactly these columns take thresholds
    forced: Mapping[Path, str | None] | None = None  # an attribute to test, or None for a leaf

    def __post_init__(self) -> None:
        if self.criterion not in list(CRITERIA):
            raise InputError(
                f"criterion must be one of {', '.join(CRITERIA)}, not {self.criterion!r}."
            )
        depth = self.max_depth
        if depth is not None and not (isinstance(depth, Integral) and depth >= 0):
            raise InputError(f"max_depth must be a whole number, 0 or more, not {depth!r}.")
        if self.numeric is not None and not is_list_like(self.numeric):
            raise InputError(f"numeric must be a list of column names, not {self.numeric!r}.")
        if self.forced is not None and not (
            isinstance(self.forced, Mapping) and all(map(_is_path, self.forced))
        ):
            raise InputError(
                "forced must map paths to attributes, as in {(('Outlook', 'Sunny'),): 'Wind'}."
            )


def _is_path(path: object) -> bool:
    return isinstance(path, tuple) and all(
        isinstance(step, tuple) and len(step) == 2 for step in path
    )
