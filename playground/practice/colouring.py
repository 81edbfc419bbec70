"""The key to a grid that a student colours."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import product

from mlcore.knn import Explanation
from playground.document.blocks import Grid
from playground.document.words import count, listed, measure
from playground.knn.lab import KnnLab
from playground.practice.marking import Mark, MultipleChoice, Slip
from playground.practice.neighbours import fit, winners_of

SIDE = 5
STEPS = range(1, SIDE + 1)


def cell_at(x: float, y: float) -> str:
    return f"({x:g}, {y:g})"


# As they are read: the top row first.
CELLS = {cell_at(x, y): (x, y) for y, x in product(reversed(STEPS), STEPS)}

Colours = Mapping[str, str]  # a class for each cell


@dataclass(frozen=True)
class Colouring:
    lab: KnnLab
    slips: Sequence[Slip[Colours]]

    @cached_property
    def _votes(self) -> dict[str, Explanation]:
        knn = fit(self.lab.scene)
        return {cell: knn.explain(at) for cell, at in CELLS.items()}

    @cached_property
    def right(self) -> dict[str, list[str]]:
        """For each cell, every class that some way of breaking ties gives it."""
        names = self.lab.scene.classes
        return {cell: [names[n] for n in winners_of(vote)] for cell, vote in self._votes.items()}

    @property
    def text(self) -> str:
        return "The coloured grid"

    @property
    def hidden_slips(self) -> int:
        return sum(slip.major and not self.missed(slip.answer) for slip in self.slips)

    @property
    def points(self) -> dict[str, tuple[int, int]]:
        """The number and the class's place of the point in each cell that has one."""
        points = self.lab.scene.points
        cells = (cell_at(x, y) for x, y in points.values)
        return dict(zip(cells, enumerate(points.labels.tolist(), 1), strict=True))

    def at(self, cell: str) -> MultipleChoice:
        """The key for one cell."""
        slips = [Slip(s.name, s.answer[cell], s.advice, s.major) for s in self.slips]
        return MultipleChoice(cell, self.right[cell], slips, self.lab.scene.classes)

    def missed(self, colours: Colours) -> list[str]:
        return [cell for cell in CELLS if cell in colours and colours[cell] not in self.right[cell]]

    def mark(self, colours: Colours) -> Mark:
        if blank := CELLS.keys() - colours.keys():
            return Mark("hint", f"Colour every cell first: {len(blank)} to go.")
        if not (missed := self.missed(colours)):
            return Mark("right", f"Right: all {len(CELLS)} cells.")
        # A slip is named if it accounts for most of the wrong cells, and they for most of its own.
        advice = [
            slip.advice
            for slip in self.slips
            if 2 * sum(slip.answer[cell] == colours[cell] for cell in missed)
            > max(len(missed), len(self.missed(slip.answer)))
        ]
        return Mark("wrong", " ".join([f"Not right in {count(len(missed), 'cell')}.", *advice]))

    def reasons(self, cells: Sequence[str]) -> Grid:
        """Why each of these cells has its class."""
        rows, names = [], self.lab.scene.classes
        for cell in cells:
            vote = self._votes[cell]
            voters = zip(vote.neighbours, vote.labels, vote.distances, strict=True)
            nearest = (
                f"{row + 1} ({names[label]}) at {measure(distance).removesuffix('.000')}"
                for row, label, distance in voters
            )
            rows.append([cell, listed(nearest), self.at(cell).text])
        return Grid(["Cell", "Nearest points", "Class"], rows)
