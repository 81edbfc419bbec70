"""The scene: one versioned record of what the user has made. docs/scenes.md has the format."""

from typing import Any, Literal, Self

from mlcore import InputError
from playground.compare.scene import CompareScene
from playground.id3.scene import ID3Scene
from playground.knn.scene import KnnScene
from playground.work.migration import from_version_1
from playground.work.record import Record

VERSION = 2
PARTS = ("knn", "id3", "compare")
PAGE_PARTS = {"knn": ("knn",), "id3": ("id3",), "compare": ("knn", "compare")}

Hidden = Literal["answers", "controls"]


class Scene(Record):
    """A part that is left out is left alone when the scene is opened."""

    version: Literal[2] = 2
    knn: KnnScene | None = None
    id3: ID3Scene | None = None
    compare: CompareScene | None = None
    hide: tuple[Hidden, ...] = ()

    @property
    def parts(self) -> tuple[str, ...]:
        return tuple(part for part in PARTS if getattr(self, part) is not None)

    @property
    def page(self) -> str | None:
        """The page that shows all of it, if there is one."""
        return next((page for page, parts in PAGE_PARTS.items() if {*self.parts} <= {*parts}), None)

    @classmethod
    def from_stored(cls, stored: Any) -> Self:
        version = stored.get("version") if isinstance(stored, dict) else None
        if not isinstance(version, int):
            raise InputError("This is not a scene: it has no version number.")
        if version > VERSION:
            raise InputError(
                f"This scene is of version {version}, from a newer release; this one reads up to "
                f"version {VERSION}. Update the app to open it."
            )
        scene = cls.checked(from_version_1(stored) if version == 1 else stored)
        if not scene.parts:
            raise InputError("This scene is empty: it has neither points nor a table.")
        return scene
