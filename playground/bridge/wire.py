"""Messages to the browser, without resending what it has.

Arrays and bytes are cut into pieces named by their hash. Adding one point to 20,000 changes one
piece, and only that one travels.
"""

import base64
import hashlib
import json
from typing import Any

import numpy as np

PIECE_BYTES = 6144  # a multiple of 3, so that pieces of base64 can simply be joined


def encode(message: dict[str, Any], held: set[str]) -> tuple[bytes, set[str]]:
    """The message for a browser that holds these pieces, and the pieces that it will then hold."""
    wanted: set[str] = set()
    fresh: dict[str, str] = {}

    def in_pieces(value: Any) -> Any:
        if isinstance(value, frozenset):
            return sorted(value)
        if isinstance(value, np.generic):
            return value.item()
        content, about = _as_bytes(value)
        hashes = []
        for start in range(0, len(content), PIECE_BYTES):
            piece = content[start : start + PIECE_BYTES]
            hashes.append(name := hashlib.sha256(piece).hexdigest()[:16])
            if name not in held:
                fresh[name] = base64.b64encode(piece).decode()
        wanted.update(hashes)
        return {"$pieces": hashes, **about}

    text = json.dumps(message, default=in_pieces, separators=(",", ":"), allow_nan=False)
    tail = json.dumps({"wanted": sorted(wanted), "fresh": fresh}, separators=(",", ":"))
    return f"{text[:-1]},{tail[1:]}".encode(), wanted


def _as_bytes(value: bytes | np.ndarray) -> tuple[bytes, dict[str, Any]]:
    if isinstance(value, bytes):
        return value, {"type": "bytes"}
    dtype = "float64" if value.dtype.kind == "f" else "int32"
    return value.astype(dtype, copy=False).tobytes(), {"type": dtype, "shape": value.shape}
