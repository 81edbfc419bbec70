"""Holding a lesson against its scene, and filling in its numbers."""

import zlib
from dataclasses import dataclass
from functools import cached_property

from mlcore import InputError, Limits
from playground.id3.lab import ID3Lab
from playground.knn.scene import KnnScene
from playground.lessons.claims import Reader, Reading
from playground.lessons.course import Progress
from playground.lessons.model import Lesson
from playground.lessons.scenes import Start, starting_scene


@dataclass(frozen=True, eq=False)
class Checked:
    """A lesson whose claims hold, with its texts filled in."""

    lesson: Lesson
    start: Start
    curves: dict[str, list[Reading]]  # a reading for each value of the control

    @cached_property
    def edition(self) -> str:
        return f"{zlib.crc32(self.lesson.model_dump_json().encode()):x}"

    def start_at(self, progress: Progress) -> Start:
        """The starting scene, with its queries where the visitor has put them."""
        if isinstance(self.start, KnnScene) and progress.queries is not None:
            return self.start.but(queries=progress.queries)
        return self.start


def check(lesson: Lesson, limits: Limits) -> Checked:
    start = starting_scene(lesson, limits)
    reader = Reader(lesson, start, limits)
    _check_control(reader)
    _check_claims(reader)
    texts = {
        name: reader.fill(getattr(lesson, name)) for name in ("text", "question", "explanation")
    }
    options = [option.but(text=reader.fill(option.text)) for option in lesson.options]
    curves = {name: _curve(reader, term) for name, term in lesson.curves.items()}
    return Checked(lesson.but(options=options, **texts), start, curves)


def _check_control(reader: Reader) -> None:
    """Every value must give a figure, or a student would be the first to find out."""
    lesson = reader.lesson
    control = lesson.control
    if lesson.has_shares:
        for value in (control.first, control.revealed):
            reader.lab(value)
        return
    for value in control.values:
        reader.read("points" if lesson.page == "knn" else "nodes", value)
        lab = reader.lab(value)
        # mlcore passes over a forced split that does not apply.
        if (
            control.setting == "split"
            and isinstance(lab, ID3Lab)
            and lab.tree.root_.attribute != value
        ):
            raise InputError(f"The root cannot be split on {value}. Check the column's name.")


def _check_claims(reader: Reader) -> None:
    lesson = reader.lesson
    for claim in lesson.claims:
        if fault := reader.fault_in(claim):
            raise InputError(f"The claim {fault}")
    for option in lesson.options:
        faults = [fault for claim in option.when if (fault := reader.fault_in(claim))]
        if option.right and faults:
            raise InputError(f"The option “{option.text}” is marked right, but {faults[0]}")
        if option.when and not option.right and not faults:
            raise InputError(f"The option “{option.text}” is marked wrong, but its claims hold.")


def _curve(reader: Reader, term: str) -> list[Reading]:
    readings = [reader.read(term, value) for value in reader.lesson.control.values]
    if isinstance(readings[0].value, str):
        raise InputError(f"A curve needs numbers, and {term} is a name.")
    return readings
