"""Messages with their shares, and the information in them."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from mlcore import InputError
from mlcore.data import Column, Schema
from mlcore.id3 import CRITERIA
from mlcore.id3.information import info, message_bits, shares_of
from playground.id3.scene import ID3Scene
from playground.tables.record import TableRecord

# One criterion for each way to measure how mixed some classes are.
IMPURITIES = {name: CRITERIA[name] for name in ("gain", "gini", "error")}


@dataclass(frozen=True)
class Message:
    number: int  # among all the messages, so that it keeps its colour
    name: str
    count: int
    share: float
    bits: float


@dataclass(frozen=True)
class Distribution:
    messages: tuple[Message, ...]  # those that occur
    counts: tuple[int, ...]  # of all the messages
    entropy: float
    even: float  # the entropy if they were equally likely

    @property
    def total(self) -> int:
        return sum(self.counts)

    @property
    def scene(self) -> ID3Scene:
        """A table with these shares as its classes, and a yes-or-no column for each."""
        rows = np.repeat([m.name for m in self.messages], [m.count for m in self.messages])
        asked = {f"{m.name}?": np.where(rows == m.name, "Yes", "No") for m in self.messages}
        schema = Schema((*map(Column, asked), Column("Message", "target")))
        return ID3Scene(
            title="Messages",
            about="The classes have the lesson's shares, so Info(T) at the root is their entropy.",
            data=TableRecord.of(pd.DataFrame(asked | {"Message": rows}), schema),
            working=True,
        )


def weigh(names: list[str], counts: tuple[int, ...]) -> Distribution:
    if not (total := sum(counts)):
        raise InputError("Leave at least one share above 0: with no messages there is no entropy.")
    # A message with share p is as surprising as one of 1/p equally likely ones.
    messages = tuple(
        Message(number, name, count, float(share), float(message_bits(total / count)))
        for number, (name, count, share) in enumerate(
            zip(names, counts, shares_of(counts), strict=True)
        )
        if count
    )
    return Distribution(messages, counts, float(info(counts)), float(message_bits(len(messages))))
