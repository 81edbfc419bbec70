"""The plane rotated and stretched about its centre."""

from dataclasses import dataclass
from typing import Self

import numpy as np

from playground.compare.scene import CompareScene
from playground.knn.scene import KnnScene
from playground.knn.view import View, view_around


@dataclass(frozen=True)
class Turning:
    view: View
    rotation: int
    stretch: int

    @classmethod
    def of(cls, scene: KnnScene, compare: CompareScene) -> Self:
        """One feature cannot be rotated."""
        return cls(scene.view, compare.rotation if len(scene.drawn) == 2 else 0, compare.stretch)

    @property
    def changes(self) -> tuple[bool, bool]:
        """Whether each axis has stopped being the feature that it was."""
        return bool(self.rotation) or self.stretch > 1, bool(self.rotation)

    @property
    def matrix(self) -> np.ndarray:
        """Rotate as the eye sees it, whatever the axes' units, and then stretch across."""
        cos, sin = np.round([f(np.radians(self.rotation)) for f in (np.cos, np.sin)], 15)
        spans = self.view.spans
        return np.diag(spans * [self.stretch, 1]) @ [[cos, -sin], [sin, cos]] @ np.diag(1 / spans)

    def forward(self, spots: np.ndarray) -> np.ndarray:
        turned = (spots - self.view.centre) @ self.matrix.T + self.view.centre
        return np.where(self.changes, turned, spots)

    def back(self, spot: list[float]) -> list[float]:
        centre = self.view.centre
        original = np.linalg.solve(self.matrix, spot - centre) + centre
        return np.where(self.changes, original, spot).tolist()

    @property
    def turned_view(self) -> View:
        """Wide enough for the corners, and on both axes, so that a stretch can be seen."""
        if not any(self.changes):
            return self.view
        angle = np.radians(self.rotation)
        reach = self.stretch * (np.cos(angle) + np.sin(angle))
        return view_around(self.view.centre, self.view.spans * reach)
