"""Scenes as JSON files."""

from typing import Any

import pydantic_core

from mlcore import InputError, Limits
from mlcore.limits import check_size
from playground.work.host import UPLOAD_MB, upload_size
from playground.work.scene import Scene


def to_json(scene: Scene) -> bytes:
    return scene.model_dump_json().encode()


def to_file(scene: Scene, limits: Limits) -> bytes:
    """Never a file that would be refused."""
    content = to_json(scene)
    if len(content) > limits.megabytes * UPLOAD_MB:
        raise InputError(
            f"This scene would be {upload_size(len(content))}, and a file of over "
            f"{limits.megabytes} MB cannot be opened. Leave out some rows or columns first."
        )
    from_file(content, limits)
    return content


def from_file(content: bytes, limits: Limits) -> Scene:
    if len(content) > limits.megabytes * 2**20:
        raise InputError(f"A scene may be at most {limits.megabytes} MB.")
    try:
        stored = pydantic_core.from_json(content.removeprefix(b"\xef\xbb\xbf"))
    except ValueError as error:
        raise InputError(f"This scene is cut off, or is not JSON ({error}).") from None
    _check_width(stored, limits)
    return Scene.from_stored(stored)


def _check_width(stored: Any, limits: Limits) -> None:
    """Before the scene is checked, which costs time and memory for every column."""
    for part in stored.values() if isinstance(stored, dict) else ():
        match part:
            case {"data": {"schema": {"columns": list(names)}}}:
                check_size(0, len(names), limits)
            case {"points": {"features": list(names)}}:
                check_size(0, len(names) + 1, limits)
