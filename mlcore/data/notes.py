"""What the reader says about a table: notes on what it did, and refusals."""

from collections.abc import Sequence
from typing import Self

from mlcore.errors import InputError


class Note(str):
    """A line on something guessed or changed.

    `topic` is the option that overrides it, and `offer` a value for it that is worth one click.
    """

    topic: str | None
    offer: object

    def __new__(cls, text: str, topic: str | None = None, offer: object = None) -> Self:
        note = super().__new__(cls, text)
        note.topic, note.offer = topic, offer
        return note


class ReadError(InputError):
    """A refusal, with the option that may mend it, as in a note, and the values to choose from."""

    def __init__(
        self,
        text: str,
        topic: str | None = None,
        offer: object = None,
        choices: Sequence[object] = (),
        sheets: Sequence[str] = (),
    ) -> None:
        super().__init__(text)
        self.topic, self.offer = topic, offer
        self.choices, self.sheets = tuple(choices), tuple(sheets)


def quoted(text: str) -> str:
    """A cell as a message shows it."""
    return f"“{text}”" if len(text) <= 40 else f"“{text[:40]}…”"
