"""The same quantities, as each textbook writes them."""

from dataclasses import dataclass
from typing import NamedTuple

from mlcore.checks import one_of
from mlcore.id3 import Criterion, info
from playground.document.blocks import subscript

_DIGITS = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")


class Symbols(NamedTuple):
    """For one criterion. In each, {T} stands for a set of rows and {X} for an attribute."""

    before: str
    after: str
    decrease: str
    score: str


@dataclass(frozen=True)
class Notation:
    """A book has its own names for entropy. Any other impurity follows `after` and `of_test`."""

    title: str
    rows: str
    attribute: str
    info: str
    remainder: str
    gain: str
    split_info: str
    gain_ratio: str
    after: str
    of_test: str

    def symbols(self, criterion: Criterion) -> Symbols:
        if criterion.impurity is info:
            before, after, decrease, ratio = self.info, self.remainder, self.gain, self.gain_ratio
        else:
            name = criterion.symbol
            before, after = name + "({T})", name + self.after
            decrease, ratio = f"Δ{name}{self.of_test}", f"{name}Ratio{self.of_test}"
        return Symbols(before, after, decrease, ratio if criterion.per_split_info else decrease)

    def write(self, symbol: str, attribute: object = None, part: int | str | None = None) -> str:
        """`symbol` for one attribute or any, on a node's rows or a part of them, as a branch."""
        index = subscript(part) if isinstance(part, str) else str(part or "").translate(_DIGITS)
        return symbol.format(
            T=self.rows + index, X=self.attribute if attribute is None else attribute
        )

    def short(self, criterion: Criterion) -> str:
        """The score's name in plain letters, for a picture."""
        return self.symbols(criterion).score.partition("(")[0].replace(subscript("R"), "ᵣ")


NOTATIONS = {
    "info": Notation(
        title="Info(T) and Gain(X, T)",
        rows="T",
        attribute="X",
        info="Info({T})",
        remainder="Info({X}, {T})",
        gain="Gain({X}, {T})",
        split_info="SplitInfo({X}, {T})",
        gain_ratio="GainRatio({X}, {T})",
        after="({X}, {T})",
        of_test="({X}, {T})",
    ),
    "mitchell": Notation(
        title="Entropy(S) (Mitchell)",
        rows="S",
        attribute="A",
        info="Entropy({T})",
        remainder="Entropy({T} | {X})",
        gain="Gain({T}, {X})",
        split_info="SplitInformation({T}, {X})",
        gain_ratio="GainRatio({T}, {X})",
        after="({T} | {X})",
        of_test="({T}, {X})",
    ),
    "russell-norvig": Notation(
        title="Remainder (Russell and Norvig)",
        rows="E",
        attribute="A",
        info="H({T})",
        remainder="Remainder({X})",
        gain="Gain({X})",
        split_info="SplitInfo({X})",
        gain_ratio="GainRatio({X})",
        after="({T} | {X})",
        of_test="({X})",
    ),
    "li-hang": Notation(
        title="H(D) and g(D, A) (Li Hang)",
        rows="D",
        attribute="A",
        info="H({T})",
        remainder="H({T} | {X})",
        gain="g({T}, {X})",
        split_info="H" + subscript("{X}") + "({T})",
        gain_ratio="g" + subscript("R") + "({T}, {X})",
        after="({T}, {X})",
        of_test="({T}, {X})",
    ),
}
DEFAULT = NOTATIONS["info"]


def notation_name(name: str) -> str:
    """Links, files and commands of the first release call the default `quinlan`."""
    return one_of("info" if name == "quinlan" else name, "notation", NOTATIONS)
