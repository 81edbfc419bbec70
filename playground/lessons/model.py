"""What a lesson file holds. docs/lessons.md has the format."""

import math
from typing import Annotated, NamedTuple, Self

from pydantic import AfterValidator, Field, model_validator

from mlcore import InputError
from mlcore.checks import one_of
from playground.document.words import as_typed, listed
from playground.id3.scene import ID3Scene
from playground.knn.scene import KnnScene
from playground.work.record import Record

Counts = tuple[int, ...]
Value = bool | int | float | str | Counts
Words = Annotated[str, Field(min_length=1)]

MOST_COUNT = 20


class FigureKind(NamedTuple):
    page: str  # whose lab shows its scene
    settings: set[str]  # what a control may set


_PLANE = FigureKind("knn", {*KnnScene.setting_paths(), "noise_features"})
_TREE = FigureKind("id3", {*ID3Scene.setting_paths(), "split", "row", "steps"})
_SHARES = FigureKind("id3", {"shares"})
FIGURES = {
    **dict.fromkeys(["neighbours", "regions", "columns"], _PLANE),
    **dict.fromkeys(["shares", "impurity"], _SHARES),
    **dict.fromkeys(["path", "growth", "tree", "pruning"], _TREE),
}


def written(value: Value) -> str:
    """A control's value as a file has it after `at`."""
    if isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, tuple):
        return ":".join(map(str, value))
    return as_typed(value) if isinstance(value, float) else str(value)


class Control(Record):
    """One setting and the values that it can take. For shares, `values` names the messages."""

    setting: str
    label: Words
    values: tuple[bool | int | float | Words, ...] = Field(min_length=2, max_length=50)
    names: tuple[Words, ...] = ()
    start: Value | None = None
    reveal: Value | None = None  # where it moves once the student has predicted

    @model_validator(mode="after")
    def _check(self) -> Self:
        if len({written(value) for value in self.values}) < len(self.values):
            raise InputError("The control lists a value twice.")
        if self.names and not len(set(self.names)) == len(self.names) == len(self.values):
            raise InputError("The control needs a different name for each value, or no names.")
        for value in (self.start, self.reveal):
            if value is not None:
                self.value_of(written(value))
        return self

    @property
    def first(self) -> Value:
        if self.start is not None:
            return self.value_of(written(self.start))
        return (1,) * len(self.values) if self.setting == "shares" else self.values[0]

    @property
    def revealed(self) -> Value:
        return self.first if self.reveal is None else self.value_of(written(self.reveal))

    @property
    def titles(self) -> dict[Value, str]:
        names = self.names or ["∞" if v == math.inf else written(v) for v in self.values]
        return dict(zip(self.values, names, strict=True))

    def value_of(self, text: str) -> Value:
        if self.setting == "shares":
            return self._counts_of(text)
        known = {written(value): value for value in self.values}
        if text not in known:
            raise InputError(f"The control has no value {text}. It has {listed(known, most=20)}.")
        return known[text]

    def _counts_of(self, text: str) -> Counts:
        allowed = {str(number): number for number in range(MOST_COUNT + 1)}
        parts = text.split(":")
        if len(parts) != len(self.values) or not set(parts) <= set(allowed):
            raise InputError(
                f"{text} must be {len(self.values)} whole numbers from 0 to {MOST_COUNT}, "
                "one for each message."
            )
        return tuple(allowed[part] for part in parts)


class Option(Record):
    """`when` holds the claims that would make this the right prediction."""

    text: Words
    when: tuple[str, ...] = ()
    right: bool = False


class Lesson(Record):
    title: Words
    topic: Words = Field(max_length=30)
    figure: Annotated[str, AfterValidator(lambda name: one_of(name, "figure", FIGURES))]
    scene: str = ""
    text: Words
    question: Words
    explanation: Words
    claims: tuple[str, ...] = ()
    curves: dict[str, str] = Field(default_factory=dict, max_length=2)
    control: Control
    options: tuple[Option, ...] = Field(min_length=2, max_length=6)

    @model_validator(mode="after")
    def _check(self) -> Self:
        if self.control.setting not in (settings := FIGURES[self.figure].settings):
            raise InputError(
                f"A {self.figure} figure has no setting called {self.control.setting}. "
                f"It has {listed(sorted(settings), most=20)}."
            )
        if self.has_shares and (self.scene or self.curves):
            raise InputError(
                "A figure of shares is made from its control: remove scene and curves."
            )
        if self.figure == "impurity" and len(self.control.values) != 2:
            raise InputError(
                "An impurity figure needs exactly two classes in the control's values."
            )
        if sum(option.right for option in self.options) != 1:
            raise InputError("Mark exactly one option with right = true.")
        if not self.right.when:
            raise InputError("Give the right option a `when`: the claims that make it right.")
        return self

    @property
    def page(self) -> str:
        return FIGURES[self.figure].page

    @property
    def has_shares(self) -> bool:
        return self.control.setting == "shares"

    @property
    def right(self) -> Option:
        return next(option for option in self.options if option.right)
