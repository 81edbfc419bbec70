"""A tree, with what it takes to write it up."""

from dataclasses import dataclass, field
from typing import Self

from mlcore import Table
from mlcore.id3 import DecisionTree, Pruning
from playground.document.blocks import Document, Paragraph
from playground.id3.lab import ID3Lab
from playground.id3.words.notation import DEFAULT, NOTATIONS, Notation
from playground.id3.words.question import held_out_rows, pruning_in_words
from playground.id3.words.windowing import rounds_table, windowing_summary


@dataclass(frozen=True)
class Subject:
    table: Table
    tree: DecisionTree
    name: str = "Decision tree"
    notation: Notation = DEFAULT
    pruning: Pruning | None = None  # that gave the tree
    origin: Document = field(default_factory=list)  # which rows it was grown on, and how pruned

    @classmethod
    def of(cls, lab: ID3Lab) -> Self:
        """The lab's tree in use."""
        origin: Document = []
        if lab.use == "windowed":
            run = lab.windowing()
            origin = [windowing_summary(lab.table, run), rounds_table(run)]
        if lab.use == "pruned":
            origin = [Paragraph(" ".join(pruning_in_words(lab)))]
            origin += held_out_rows(lab) if lab.judged_by_held_out else []
        pruning = lab.pruning() if lab.use == "pruned" else None
        return cls(lab.table, lab.tree, lab.name, NOTATIONS[lab.scene.notation], pruning, origin)

    @property
    def title(self) -> str:
        return f"{self.name}, for {self.table.target}"
