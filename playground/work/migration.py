"""Scenes of earlier versions, rewritten as the present one."""

from typing import Any


def from_version_1(stored: dict[str, Any]) -> dict[str, Any]:
    parts = {"id3" if name == "tree" else name: part for name, part in stored.items()}
    return parts | {"version": 2}
