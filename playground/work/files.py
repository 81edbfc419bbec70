"""Scenes as JSON files."""

import pydantic_core

from mlcore import InputError, Limits
from playground.work.scene import Scene


def to_json(scene: Scene) -> bytes:
    return scene.model_dump_json().encode()


def to_file(scene: Scene, limits: Limits) -> bytes:
    """Never a file that would be refused."""
    content = to_json(scene)
    if len(content) > limits.megabytes * 2**20:
        raise InputError(
            f"This scene would be {len(content) / 2**20:,.1f} MB, and a file of over "
            f"{limits.megabytes} MB cannot be opened. Leave out some rows or columns first."
        )
    return content


def from_file(content: bytes, limits: Limits) -> Scene:
    if len(content) > limits.megabytes * 2**20:
        raise InputError(f"A scene may be at most {limits.megabytes} MB.")
    try:
        stored = pydantic_core.from_json(content.removeprefix(b"\xef\xbb\xbf"))
    except ValueError as error:
        raise InputError(f"This scene is cut off, or is not JSON ({error}).") from None
    return Scene.from_stored(stored)
