"""An exercise: what is asked, what is shown, and its key."""

import zlib
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property

from mlcore.id3 import DecisionTree
from playground.document.blocks import Document, Heading
from playground.document.render import to_text
from playground.id3.lab import ID3Lab
from playground.id3.words.listings import tree_listing
from playground.knn.lab import KnnLab
from playground.practice.colouring import Colouring
from playground.practice.growing import Growing
from playground.practice.marking import Amount, Count, MultipleChoice
from playground.work.scene import Scene

Key = MultipleChoice | Count | Amount | Growing | Colouring


@dataclass(frozen=True)
class Exercise:
    question: str
    given: Document
    data: Document  # the points or the rows
    key: Key
    lab: KnnLab | ID3Lab
    solution: Callable[[], Document]
    awkward: int = 0  # how many things make it dull, or unfair by hand
    plane: bool = False  # whether the lab's plane is shown
    tree: DecisionTree | None = None  # one that is shown

    @property
    def tree_in_text(self) -> Document:
        return tree_listing(self.tree) if self.tree else []

    @cached_property
    def fingerprint(self) -> str:
        """Tells an attempt at this exercise from one at another."""
        asked = to_text([Heading(self.question), *self.given, *self.tree_in_text, *self.data])
        return f"{zlib.crc32(asked.encode(errors='replace')):x}"

    @property
    def flaws(self) -> int:
        return self.awkward + self.key.hidden_slips

    @property
    def scene(self) -> Scene:
        if isinstance(self.lab, KnnLab):
            return Scene(knn=self.lab.scene)
        return Scene(id3=self.lab.scene)
