"""Scenes as JSON files."""

import pydantic_core

from mlcore import InputError, Limits
from playground.scene.scene import Scene

# A scene holds a table and a test file, each a third larger as base64, and the points.
FILES_PER_SCENE = 4


def to_file(scene: Scene) -> bytes:
    return scene.model_dump_json().encode()


def from_file(content: bytes, limits: Limits) -> Scene:
    if len(content) > FILES_PER_SCENE * limits.megabytes * 1_000_000:
        raise InputError(f"A scene may be at most {FILES_PER_SCENE * limits.megabytes} MB.")
    try:
        stored = pydantic_core.from_json(content.removeprefix(b"\xef\xbb\xbf"))
    except ValueError as error:
        raise InputError(f"This scene is cut off, or is not JSON ({error}).") from None
    return Scene.from_stored(stored)
