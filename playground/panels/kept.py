"""Controls that stay on the page when the rest are hidden, as `keep=k,distance` asks."""

from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, field
from typing import Any

from streamlit.delta_generator import DeltaGenerator

Widget = Callable[..., Any]


@dataclass
class Kept:
    names: Collection[str]
    row: DeltaGenerator
    offered: dict[str, str] = field(default_factory=dict)  # every control's label, by its name


_kept: ContextVar[Kept | None] = ContextVar("kept", default=None)


@contextmanager
def only(kept: Kept) -> Iterator[None]:
    token = _kept.set(kept)
    try:
        yield
    finally:
        _kept.reset(token)


def is_choosing() -> bool:
    return _kept.get() is not None


def placed(widget: Widget, key: str, label: str) -> Widget | None:
    """The widget where it belongs, or None if it is hidden. Its name is the end of its key."""
    if (kept := _kept.get()) is None:
        return widget
    name = key.rpartition(".")[2]
    kept.offered[name] = label
    return getattr(kept.row, widget.__name__) if name in kept.names else None
