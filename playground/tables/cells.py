"""A table's cells, as typed.

They are held as CSV in small blocks. An edit replaces one block and shares the others, so a click
on a large table costs little to make, to remember for Undo, and to send to the tab.
"""

import csv
import io
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Annotated, Any, Self

import numpy as np
import pandas as pd
from pydantic import PlainSerializer, PlainValidator, SerializationInfo

from mlcore import InputError
from mlcore.data import dump_cells, load_cells
from playground.tables import content
from playground.work.host import host_limits

BLOCK_BYTES = 6000


@dataclass(frozen=True, eq=False, repr=False)
class Cells:
    blocks: tuple[bytes, ...] = ()
    sizes: tuple[int, ...] = ()  # how many rows each block holds

    @classmethod
    def of(cls, frame: pd.DataFrame) -> Self:
        text = dump_cells(frame)
        return cls.from_csv(text[_outside_quotes(text, "\n")[0] + 1 :])

    @classmethod
    def from_csv(cls, text: bytes) -> Self:
        """Rows without a header."""
        if not text:
            return cls()
        text = text if text.endswith(b"\n") else text + b"\r\n"
        bounds = _row_bounds(text)
        if bounds[-1] != len(text):
            raise InputError("The scene's table is damaged: a quote is never closed.")
        cuts = np.unique(np.searchsorted(bounds, [*range(0, len(text), BLOCK_BYTES), len(text)]))
        blocks = (text[a:b] for a, b in zip(bounds[cuts], bounds[cuts[1:]], strict=False))
        return cls(tuple(blocks), tuple(np.diff(cuts).tolist()))

    def __len__(self) -> int:
        return int(self._starts[-1])

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Cells) and (
            self.blocks == other.blocks or (hash(self) == hash(other) and self.csv == other.csv)
        )

    def __hash__(self) -> int:
        return hash((len(self), self.weight))

    @property
    def csv(self) -> bytes:
        return b"".join(self.blocks)

    @cached_property
    def weight(self) -> int:
        return sum(map(len, self.blocks))

    @cached_property
    def _starts(self) -> np.ndarray:
        return np.cumsum([0, *self.sizes])

    def frame(self, names: Sequence[str]) -> pd.DataFrame:
        frame = load_cells(_written([names]) + self.csv, host_limits())
        if len(frame) != len(self):
            raise InputError("The scene's table is damaged: its line ends are mixed.")
        return frame

    def rows(self, start: int, stop: int) -> list[list[str]]:
        _, _, (_, text, _) = self._around(start, stop)
        csv.field_size_limit(max(csv.field_size_limit(), len(text)))
        return [row or [""] for row in csv.reader(io.StringIO(text.decode(), newline=""))]

    def replaced(self, start: int, rows: Sequence[Sequence[str]]) -> Self:
        """With these rows from `start` on. Those that pass the end are added."""
        first, last, (before, _, after) = self._around(start, start + len(rows))
        new = self.from_csv(before + _written(rows) + after)
        return type(self)(
            self.blocks[:first] + new.blocks + self.blocks[last:],
            self.sizes[:first] + new.sizes + self.sizes[last:],
        )

    def without(self, rows: np.ndarray) -> Self:
        kept = np.ones(len(self), bool)
        kept[rows] = False
        blocks, sizes = list(self.blocks), list(self.sizes)
        for n in np.unique(np.searchsorted(self._starts, rows, "right") - 1):
            stays = kept[self._starts[n] : self._starts[n + 1]]
            bytes_kept = np.repeat(stays, np.diff(_row_bounds(blocks[n])))
            blocks[n] = np.frombuffer(blocks[n], np.uint8)[bytes_kept].tobytes()
            sizes[n] = int(stays.sum())
        return type(self)(tuple(filter(None, blocks)), tuple(filter(None, sizes)))

    def _around(self, start: int, stop: int) -> tuple[int, int, tuple[bytes, bytes, bytes]]:
        """The blocks that hold these rows, and their text before, in and after the rows."""
        start, stop = min(start, len(self)), min(stop, len(self))
        first = max(int(np.searchsorted(self._starts[:-1], start, "right")) - 1, 0)
        last = max(int(np.searchsorted(self._starts, stop)), first + 1)
        text = b"".join(self.blocks[first:last])
        a, b = _row_bounds(text)[np.array([start, stop]) - self._starts[first]]
        return first, last, (text[:a], text[a:b], text[b:])


def _outside_quotes(text: bytes, character: str) -> np.ndarray:
    codes = np.frombuffer(text, np.uint8)
    places, quotes = np.flatnonzero(codes == ord(character)), np.flatnonzero(codes == ord('"'))
    return places[np.searchsorted(quotes, places) % 2 == 0]


def _row_bounds(text: bytes) -> np.ndarray:
    return np.append(0, _outside_quotes(text, "\n") + 1)


def _written(rows: Iterable[Sequence[str]]) -> bytes:
    text = io.StringIO(newline="")
    csv.writer(text).writerows(rows)
    return text.getvalue().encode(errors="replace")


def _loaded(stored: Any) -> Cells:
    match content.from_json(stored):
        case Cells() as cells:
            return cells
        case bytes(text):
            return Cells.from_csv(text)
        case [*blocks] if all(isinstance(block, bytes) for block in blocks):
            return Cells.from_csv(b"".join(blocks))
    raise InputError('The scene\'s cells must be CSV, as {"text": "sun,yes\\nrain,no\\n"}.')


def _dumped(cells: Cells, info: SerializationInfo) -> Any:
    return content.to_json(cells.csv) if info.mode_is_json() else list(cells.blocks)


StoredCells = Annotated[Cells, PlainValidator(_loaded), PlainSerializer(_dumped)]
