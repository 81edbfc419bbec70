"""All that one visitor has: the scene's parts with their histories, and remembered results."""

from collections.abc import Mapping
from typing import Any

from mlcore import InputError, Limits, Table, read_table
from playground.scene import links
from playground.scene.compare import CompareLab
from playground.scene.history import History
from playground.scene.knn import samples
from playground.scene.knn.fitted import KnnLab
from playground.scene.memory import Memory
from playground.scene.scene import CompareScene, Scene
from playground.scene.tree import edits as tree_edits
from playground.scene.tree.grown import TreeLab
from playground.scene.tree.model import TreeScene

PARTS = ("knn", "tree", "compare")


class Workspace:
    def __init__(self, limits: Limits) -> None:
        self.limits = limits
        self.memory = Memory()
        self.knn = History(samples.sample_scene(samples.FIRST_SAMPLE))
        self.tree = History(tree_edits.sample_scene(tree_edits.FIRST_SAMPLE))
        self.compare = History(CompareScene())
        self.preview = History(self.knn.now)  # a lesson's plane, which is no part of the work
        self.answers_hidden = False
        self.controls_hidden = False
        self.folds: dict[str, set[int]] = {}  # of trees other than the scene's own, by view
        self.lost: dict[str, Any] = {}  # parts that the tab could not keep
        self._link: dict[str, str] = {}
        self._read: set[str] = set()
        self._as_linked: Scene | None = None

    def scene(self, *parts: str) -> Scene:
        return Scene(**{part: self.history(part).now for part in parts or PARTS})

    def history(self, part: str) -> History[Any]:
        return getattr(self, part)

    def knn_lab(self) -> KnnLab:
        return KnnLab(self.knn.now, self.memory.within("knn"))

    def tree_lab(self) -> TreeLab:
        return TreeLab(self.tree.now, self.limits, self.memory.within("tree"))

    def compare_lab(self) -> CompareLab:
        return CompareLab(self.knn.now, self.compare.now, self.memory.within("compare"))

    def readable(self, scene: TreeScene, table: Table | None = None) -> TreeScene:
        """Read a scene's table before taking it, so that a bad one leaves the old in place."""
        source = scene.source
        memory = self.memory.within("tree")
        table = table or memory.peek("table", source)
        memory.put(
            "table", source, table or read_table(source.content, source.options, self.limits)
        )
        return scene

    def open(self, scene: Scene) -> None:
        """Take all of a scene's parts, or none. Each can be undone on its page."""
        self._check(scene)
        for part in PARTS:
            if (record := getattr(scene, part)) is not None:
                self.history(part).load(record)

    def restore(self, stored: Scene) -> None:
        """Take back what the tab kept. What was loaded since stays on top, to be undone."""
        self._check(stored)
        for part in PARTS:
            if (record := getattr(stored, part)) is not None:
                newer, history = self.history(part), History(record)
                if newer.past:
                    history.load(newer.now)
                setattr(self, part, history)

    def follow(self, page: str, parameters: Mapping[str, str]) -> None:
        """Open what the address asks for, once."""
        link = dict(parameters)
        self._read = links.parameters_of(page)
        hidden = link.get("hide", "").split(",")
        self.controls_hidden = "controls" in hidden
        if link == self._link:
            return
        self._link, self._as_linked = link, None
        self.answers_hidden |= "answers" in hidden
        if scene := links.scene_in_link(page, link, self.limits):
            self.open(scene)
            self._as_linked = scene

    def left_link(self) -> dict[str, str] | None:
        """Once the work is no longer the link's, what remains of the address.

        Were the link to stay there, a reload would open it over the newer work.
        """
        linked = self._as_linked
        parts = [part for part in PARTS if getattr(linked, part, None) is not None]
        if linked is None or self.scene(*parts) == linked:
            return None
        self._as_linked = None
        self._link = {k: v for k, v in self._link.items() if k not in self._read}
        return self._link

    def _check(self, scene: Scene) -> None:
        if scene.knn and len(scene.knn.points) > self.limits.points:
            raise InputError(
                f"This scene has {len(scene.knn.points):,} points, and the plane holds at most "
                f"{self.limits.points:,}."
            )
        if scene.tree:
            self.readable(scene.tree)
