"""Numbers and lists as a sentence would have them."""

import unicodedata
from decimal import ROUND_HALF_UP, Decimal

import numpy as np

from mlcore.words import count as count
from mlcore.words import listed as listed


def decimals(value: float, places: int = 3) -> str:
    """Fixed decimals, with halves rounded up as on paper: 0.0625 is 0.063."""
    rounded = Decimal(f"{value:.14g}").quantize(Decimal(10) ** -places, ROUND_HALF_UP)
    return f"{rounded + 0:f}"


def measure(value: float) -> str:
    """Three decimals, or powers of ten where those would show nothing or too much."""
    if value != 0 and not 0.001 <= abs(value) < 1e12:
        return f"{value:.3e}"
    return decimals(value)


def as_typed(value: float) -> str:
    """A coordinate or threshold with no padding and no binary dust: 0.7, 54, 1e-09."""
    return f"{value + 0.0:.15g}"


def brief(value: float) -> str:
    """As typed where that is short, and otherwise rounded."""
    return min(as_typed(value), measure(value), key=len)


def percent(share: float) -> str:
    return f"{decimals(100 * share, 1)}%"


def repeated(number: int, times: int) -> str:
    """A row that a count column repeats: `4 ×2`."""
    return f"{number} ×{times}" if times > 1 else str(number)


def row_list(numbers: np.ndarray, most: int = 8) -> str:
    """`row 4`, or `rows 1, 3 ×2 and 4`."""
    distinct, times = (part.tolist() for part in np.unique(numbers, return_counts=True))
    named = listed(map(repeated, distinct, times, strict=True), most)
    return f"{'row' if len(numbers) == 1 else 'rows'} {named}"


def text_columns(text: str) -> int:
    """The room that text takes in letters, where Chinese characters are twice as wide."""
    return sum(2 if unicodedata.east_asian_width(letter) in "WF" else 1 for letter in text)


def shortened(text: str, most: int) -> str:
    return text if len(text) <= most else f"{text[: most - 1]}…"


def tex(number: str) -> str:
    """A number as it is printed, for a formula: 1.5e-09 has a power of ten."""
    digits, _, exponent = number.partition("e")
    # As text, a sign stays close to its number, and is not spaced like a subtraction.
    digits = digits.replace("-", r"\text{−}")
    return rf"{digits} \times 10^{{{int(exponent)}}}" if exponent else digits
