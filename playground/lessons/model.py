"""What a lesson file holds. docs/lessons.md has the format."""

import math
from typing import Annotated, Literal, Self

from pydantic import Field, model_validator

from mlcore import InputError
from playground.document.words import as_typed, listed
from playground.id3.scene import ID3Scene
from playground.knn.scene import KnnScene
from playground.work.record import Record

Counts = tuple[int, ...]
Value = bool | int | float | str | Counts
Words = Annotated[str, Field(min_length=1)]

MOST_COUNT = 20
# The page whose lab shows each figure's scene, and what a control may set there.
PAGES = {"neighbours": "knn", "regions": "knn", "shares": "id3", "tree": "id3", "pruning": "id3"}
SETTINGS = {
    "neighbours": {*KnnScene.setting_paths(), "noise_features"},
    "regions": {*KnnScene.setting_paths(), "noise_features"},
    "shares": {"shares"},
    "tree": {*ID3Scene.setting_paths(), "split"},
    "pruning": {*ID3Scene.setting_paths(), "split"},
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
    figure: Literal["neighbours", "regions", "shares", "tree", "pruning"]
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
        if self.control.setting not in SETTINGS[self.figure]:
            raise InputError(
                f"A {self.figure} figure has no setting called {self.control.setting}. "
                f"It has {listed(sorted(SETTINGS[self.figure]), most=20)}."
            )
        if self.figure == "shares" and (self.scene or self.curves):
            raise InputError("A shares figure is made from its control: remove scene and curves.")
        if sum(option.right for option in self.options) != 1:
            raise InputError("Mark exactly one option with right = true.")
        if not self.right.when:
            raise InputError("Give the right option a `when`: the claims that make it right.")
        return self

    @property
    def page(self) -> str:
        return PAGES[self.figure]

    @property
    def right(self) -> Option:
        return next(option for option in self.options if option.right)
