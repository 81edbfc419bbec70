"""Scenes of earlier versions, rewritten as the present one."""

from typing import Any

from playground.work.migration_data import plane_from_version_1, tree_from_version_1


def from_version_1(stored: dict[str, Any]) -> dict[str, Any]:
    parts = {"id3" if name == "tree" else name: part for name, part in stored.items()}
    for name, rewrite in (("knn", plane_from_version_1), ("id3", tree_from_version_1)):
        if isinstance(parts.get(name), dict):
            parts[name] = rewrite(parts[name])
    return parts | {"version": 2}
