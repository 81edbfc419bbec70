"""Which exercises go on a sheet."""

from collections import deque
from collections.abc import Hashable, Iterator
from dataclasses import dataclass
from itertools import islice
from typing import Annotated, NamedTuple

from pydantic import AfterValidator, Field

from mlcore import InputError, progress
from mlcore.checks import one_of
from playground.document.blocks import Grid
from playground.document.render import to_text
from playground.document.words import count
from playground.practice.assignment import KINDS, LAST_SEED, Assignment
from playground.practice.dice import Dice
from playground.practice.draft import Own
from playground.practice.exercise import Exercise
from playground.work.record import Record

MOST_QUESTIONS = 30
VERSIONS = "ABCD"
LONGEST_TITLE = 120
LAST_NUMBER = 999_999_999
# A kind has run out after this many repeats in a row.
MOST_REPEATS = 20

Made = dict[Assignment, Exercise]
KindName = Annotated[str, AfterValidator(lambda name: one_of(name, "kind", KINDS))]


class SheetPlan(Record):
    title: str = Field(default="Exercises", max_length=LONGEST_TITLE)
    kinds: tuple[KindName, ...] = ()
    length: int = Field(default=6, ge=1, le=MOST_QUESTIONS)
    versions: int = Field(default=1, ge=1, le=len(VERSIONS))
    number: int = Field(default=0, ge=0, le=LAST_NUMBER)  # 0 until one is drawn


class Question(NamedTuple):
    assignment: Assignment
    exercise: Exercise


@dataclass(frozen=True)
class Sheet:
    """Every version has the same kinds in the same order. `notes` say what could not be had."""

    number: int
    versions: list[list[Question]]
    notes: list[str]

    def by_letter(self) -> dict[str, list[Question]]:
        """A single version needs no letter."""
        return dict(zip(VERSIONS if self.versions[1:] else [""], self.versions, strict=False))


def make_sheet(plan: SheetPlan, own: Own | None = None, made: Made | None = None) -> Sheet:
    """The kinds in turn, until the sheet is full or they have all run out.

    Each exercise is kept in `made`, so that another call goes on where this one was stopped.
    """
    made, kinds = {} if made is None else made, dict.fromkeys(plan.kinds)
    turns = deque((kind, _questions(kind, plan.number, own, made)) for kind in kinds)
    places: list[list[Question]] = []
    notes = []
    while turns and len(places) < plan.length:
        progress.report(len(places) / plan.length)
        kind, questions = turns.popleft()
        try:
            with progress.part(len(places) / plan.length, (len(places) + 1) / plan.length):
                drawn = list(islice(questions, plan.versions))
        except InputError as error:
            notes.append(f"“{KINDS[kind].title}” is left out. {error}")
            continue
        if len(drawn) == plan.versions:
            places.append(drawn)
            turns.append((kind, questions))
    if len(places) < plan.length:
        each = f" for each of {plan.versions} versions" * (plan.versions > 1)
        notes.append(
            f"Your data gives too few different questions: {len(places)} of the "
            f"{count(plan.length, 'question')} asked for{each}. Add kinds or data, or ask for less."
        )
    if not places:
        raise InputError(" ".join(notes))
    return Sheet(plan.number, [list(version) for version in zip(*places, strict=True)], notes)


def _questions(kind: str, number: int, own: Own | None, made: Made) -> Iterator[Question]:
    """Their seeds are scattered, so that finding one exercise on the site gives away no other."""
    dice, seen, repeats = Dice(f"sheet {number} {kind}"), set(), 0
    while repeats < MOST_REPEATS:
        assignment = Assignment(kind, dice.between(0, LAST_SEED), own is not None)
        if assignment not in made:
            made[assignment] = assignment.exercise(own)
        exercise = made[assignment]
        repeats = repeats + 1 if (gist := _gist(exercise)) in seen else 0
        if not repeats:
            seen.add(gist)
            yield Question(assignment, exercise)


def _gist(exercise: Exercise) -> Hashable:
    """Showing other columns beside the same classes does not make a question a new one."""
    classes = [row[-1] for grid in exercise.data if isinstance(grid, Grid) for row in grid.rows]
    return exercise.question, to_text(exercise.given), exercise.key.text, tuple(classes)
