"""All that one visitor has: the scene's parts with their histories, and remembered results."""

from collections.abc import Mapping
from typing import Any

from mlcore import InputError, Limits
from playground.compare.lab import CompareLab
from playground.id3 import edits as id3_edits
from playground.id3.figures.tree import Viewpoint
from playground.id3.lab import ID3Lab
from playground.knn import samples
from playground.knn.lab import KnnLab
from playground.work import links
from playground.work.history import History
from playground.work.memory import Memory
from playground.work.scene import CompareScene, Scene

PARTS = ("knn", "id3", "compare")
MOST_LINKS = 50


class Workspace:
    def __init__(self, limits: Limits) -> None:
        self.limits = limits
        self.memory = Memory()
        self.knn = History(samples.sample_scene(samples.FIRST_SAMPLE))
        self.id3 = History(id3_edits.sample_scene(id3_edits.FIRST_SAMPLE))
        self.compare = History(CompareScene())
        self.preview = History(self.knn.now)  # a lesson's plane, which is no part of the work
        self.answers_hidden = False
        self.controls_hidden = False
        self.viewpoints: dict[str, Viewpoint] = {}  # by the name of the tree's picture
        self.lost: dict[str, Any] = {}  # parts that the tab could not keep
        self.link: str | None = None  # the fingerprint of the link in the address
        self.followed: list[str] = []
        self._as_linked: tuple[str | None, Scene | None] = None, None

    def scene(self, *parts: str) -> Scene:
        return Scene(**{part: self.history(part).now for part in parts or PARTS})

    def history(self, part: str) -> History[Any]:
        return getattr(self, part)

    def knn_lab(self) -> KnnLab:
        return KnnLab(self.knn.now, self.memory.within("knn"))

    def id3_lab(self) -> ID3Lab:
        return ID3Lab(self.id3.now, self.limits, self.memory.within("id3"))

    def compare_lab(self) -> CompareLab:
        return CompareLab(self.knn.now, self.compare.now, self.memory.within("compare"))

    def open(self, scene: Scene) -> None:
        """Take all of a scene's parts, or none. Each can be undone on its page."""
        self._check(scene)
        for part in PARTS:
            if (record := getattr(scene, part)) is not None:
                self.history(part).load(record)

    def restore(self, stored: Scene, replacing: bool) -> None:
        """Take back what the tab kept. Unless `replacing`, what was loaded since stays on top."""
        self._check(stored)
        for part in PARTS:
            if (record := getattr(stored, part)) is not None:
                history = self.history(part)
                newer = history.now if history.past and not replacing else None
                history.begin(record)
                if newer is not None:
                    history.load(newer)

    def follow(self, page: str, parameters: Mapping[str, str]) -> None:
        """Open what the address asks for. Back leads to old addresses, so each opens only once."""
        hidden = parameters.get("hide", "").split(",")
        self.controls_hidden = "controls" in hidden
        link = links.link_among(page, parameters)
        self.link = links.fingerprint(page, link) if link or "answers" in hidden else None
        if self.link is None or self.link in self.followed:
            return
        self.followed = [*self.followed[-MOST_LINKS:], self.link]
        self.answers_hidden |= "answers" in hidden
        self._as_linked = self.link, None
        if scene := links.scene_in_link(page, link, self.limits):
            self.open(scene)
            self._as_linked = self.link, scene

    @property
    def has_left_link(self) -> bool:
        """Whether the address holds a link that no longer describes the work."""
        link, scene = self._as_linked
        if self.link is None or link != self.link:
            return self.link is not None
        parts = [part for part in PARTS if getattr(scene, part, None) is not None]
        return scene is not None and self.scene(*parts) != scene

    def _check(self, scene: Scene) -> None:
        if scene.knn and len(scene.knn.points) > self.limits.points:
            raise InputError(
                f"This scene has {len(scene.knn.points):,} points, and the plane holds at most "
                f"{self.limits.points:,}."
            )
        if scene.id3:
            ID3Lab(scene.id3, self.limits, self.memory.within("id3"))  # reads its table
