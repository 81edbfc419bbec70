"""Records as encrypted pieces, for the tab to keep.

A piece is named by its content, so an edit to a large table sends only what it changed. The key
lives no longer than the tab, so pieces that a browser leaves on its disk cannot be read.
"""

import hmac
import json
import zlib
from typing import Any, NamedTuple

import pydantic_core
from cryptography.fernet import Fernet, InvalidToken

from playground.work.record import Record

# The encrypted text, and then the names of the pieces that it refers to.
Sealed = list[str]


class Piece(NamedTuple):
    name: str
    content: bytes
    within: tuple[Piece, ...]


class Packer:
    def __init__(self, key: str = "") -> None:
        self.key = key or Fernet.generate_key().decode()
        self._cipher = Fernet(self.key)
        # By identity, with the object itself, so that its id is not given to another.
        self._packed: dict[int, tuple[object, Piece]] = {}

    def pack(self, value: Any) -> Piece:
        """`value` is JSON that may hold records. Those of the last call cost nothing again."""
        root = self._piece(value)
        names = self.pieces(root)
        self._packed = {at: pair for at, pair in self._packed.items() if pair[1].name in names}
        self._packed.pop(id(value), None)
        return root

    def pieces(self, root: Piece) -> dict[str, Piece]:
        found, waiting = {}, [root]
        while waiting:
            if (piece := waiting.pop()).name not in found:
                found[piece.name] = piece
                waiting += piece.within
        return found

    def seal(self, piece: Piece) -> Sealed:
        text = self._cipher.encrypt(zlib.compress(piece.content, 1)).decode()
        return [text, *(inner.name for inner in piece.within)]

    def _piece(self, value: Any) -> Piece:
        if known := self._packed.get(id(value)):
            return known[1]
        within: list[Piece] = []

        def refer(part: Any) -> Any:
            if not isinstance(part, bytes | Record):
                return pydantic_core.to_jsonable_python(part)
            within.append(self._piece(part))
            return {"$bytes" if isinstance(part, bytes) else "$record": [within[-1].name]}

        if isinstance(value, bytes):
            content = value
        else:
            plain = _fields(value) if isinstance(value, Record) else value
            content = json.dumps(plain, default=refer, separators=(",", ":")).encode()
        name = hmac.digest(self.key.encode(), content, "sha256")[:8].hex()
        self._packed[id(value)] = value, (piece := Piece(name, content, tuple(within)))
        return piece


def _fields(record: Record) -> dict[str, Any]:
    """A field that holds data stays a record, and so becomes a piece that steps can share."""
    data = {
        name: value
        for name, value in record
        if isinstance(value, Record) and value.weight and not _is_derived(record, name)
    }
    return record.model_dump(exclude=set(data)) | data


def _is_derived(record: Record, name: str) -> bool:
    field = type(record).model_fields.get(name)
    return field is None or bool(field.exclude)


class Stored(NamedTuple):
    """A record that has not been read yet."""

    name: str


class Unpacker:
    """Raises ValueError or KeyError for a piece that is damaged or missing."""

    def __init__(self, key: str, sealed: dict[str, Sealed], most_bytes: int) -> None:
        self._cipher, self._sealed, self._room = Fernet(key), sealed, most_bytes
        self._data: dict[Stored, Record] = {}

    def value(self, name: str) -> Any:
        return json.loads(self._content(name), object_hook=self._referred)

    def record[R: Record](self, kind: type[R], stored: Stored) -> R:
        fields = self.value(stored.name)
        data = {name: value for name, value in fields.items() if isinstance(value, Stored)}
        record = kind.checked({name: self._resolved(value) for name, value in fields.items()})
        self._data |= {value: getattr(record, name) for name, value in data.items()}
        return record

    def _resolved(self, value: Any) -> Any:
        if not isinstance(value, Stored):
            return value
        if value in self._data:
            return self._data[value]
        return {name: self._resolved(inner) for name, inner in self.value(value.name).items()}

    def _referred(self, part: dict[str, Any]) -> Any:
        match part:
            case {"$bytes": [name]}:
                return self._content(name)
            case {"$record": [name]}:
                return Stored(name)
        return part

    def _content(self, name: str) -> bytes:
        inflater = zlib.decompressobj()
        try:
            packed = self._cipher.decrypt(self._sealed[name][0])
            content = inflater.decompress(packed, max(self._room, 1))
        except InvalidToken, zlib.error:
            raise ValueError("A piece is damaged.") from None
        if not inflater.eof:
            raise ValueError("The pieces unpack to too much.")
        self._room -= len(content)
        return content
