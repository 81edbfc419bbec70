"""A file's bytes inside JSON: as text if that is small and readable, and otherwise packed."""

import base64
import contextlib
import zlib
from typing import Annotated, Any

from pydantic import BeforeValidator, PlainSerializer

from mlcore import InputError, Limits

LONGEST_TEXT = 1_000_000


def to_json(content: bytes) -> dict[str, str]:
    if len(content) <= LONGEST_TEXT:
        with contextlib.suppress(UnicodeDecodeError):
            return {"text": content.decode()}
    return {"packed": base64.b64encode(zlib.compress(content, 3)).decode()}


def from_json(stored: Any) -> Any:
    match stored:
        case {"text": str(text)}:
            return text.encode(errors="replace")
        case {"packed": str(text)}:
            return _unpacked(text)
    return stored


def _unpacked(text: str) -> bytes:
    inflater, most = zlib.decompressobj(), Limits.megabytes * 2**20
    with contextlib.suppress(ValueError, zlib.error):
        content = inflater.decompress(base64.b64decode(text, validate=True), most)
        if inflater.eof:
            return content
    raise InputError(f"The scene's table is damaged, or unpacks to over {Limits.megabytes} MB.")


Content = Annotated[bytes, BeforeValidator(from_json), PlainSerializer(to_json, when_used="json")]
