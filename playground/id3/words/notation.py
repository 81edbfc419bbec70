"""The same quantities, as each textbook writes them."""

from dataclasses import dataclass

from mlcore.checks import one_of
from playground.document.blocks import subscript

_SUBSCRIPTS = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")


@dataclass(frozen=True)
class Notation:
    """In each symbol, {T} stands for a set of rows and {X} for an attribute."""

    title: str
    rows: str
    attribute: str
    info: str
    remainder: str
    gain: str
    split_info: str
    gain_ratio: str
    gini: str = "Gini({T})"
    gini_remainder: str = "Gini({X}, {T})"
    gini_decrease: str = "ΔGini({X}, {T})"

    def write(self, symbol: str, attribute: object = None, branch: int | None = None) -> str:
        """`symbol` for one attribute or for any, on a node's rows or on those of one branch."""
        number = "" if branch is None else str(branch).translate(_SUBSCRIPTS)
        name = self.attribute if attribute is None else attribute
        return symbol.format(T=self.rows + number, X=name)

    def score(self, criterion: str) -> str:
        """The symbol of what a criterion maximises."""
        symbols = {"gain": self.gain, "gain_ratio": self.gain_ratio, "gini": self.gini_decrease}
        return symbols[criterion]

    def short(self, criterion: str) -> str:
        """The score's name in plain letters, for a node in the picture."""
        return self.score(criterion).partition("(")[0].replace(subscript("R"), "ᵣ")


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
        gini_remainder="Gini({T} | {X})",
        gini_decrease="ΔGini({T}, {X})",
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
        gini_remainder="Gini({T} | {X})",
        gini_decrease="ΔGini({X})",
    ),
    "li-hang": Notation(
        title="H(D) and g(D, A) (Li Hang)",
        rows="D",
        attribute="A",
        info="H({T})",
        remainder="H({T} | {X})",
        gain="g({T}, {X})",
        split_info=f"H{subscript('{X}')}({{T}})",
        gain_ratio=f"g{subscript('R')}({{T}}, {{X}})",
        gini_remainder="Gini({T}, {X})",
        gini_decrease="ΔGini({T}, {X})",
    ),
}
DEFAULT = NOTATIONS["info"]


def notation_name(name: str) -> str:
    """Links, files and commands of the first release call the default `quinlan`."""
    return one_of("info" if name == "quinlan" else name, "notation", NOTATIONS)
