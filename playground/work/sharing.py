"""What goes into a link or a file, and that in words."""

from collections.abc import Mapping
from typing import Any

from playground.work.scene import Scene


def shared(scene: Scene) -> Scene:
    return scene.but(id3=scene.id3 and scene.id3.but(new_rows=None))


def contents(scene: Scene) -> list[str]:
    return ["The link and the file hold this page's data and settings. The server stores nothing."]


def named(record: Any) -> str:
    return record.title


def where(scene: Scene, pages: Mapping[str, str]) -> str:
    """Each table of the scene, with the page that shows it."""
    tables = [part for part in scene.parts if part != "compare"]
    said = [f"{named(getattr(scene, part))}, on {pages[scene.page or part]}" for part in tables]
    return ", and ".join(said) or f"the settings of {pages['compare']}"
