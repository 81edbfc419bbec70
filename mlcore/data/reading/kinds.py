"""Guessing how a table writes its numbers, and which columns hold them."""

import re
from collections import Counter
from collections.abc import Iterable
from statistics import mode

import numpy as np

from mlcore.data.notes import quoted
from mlcore.data.numerals import (
    AMBIGUOUS,
    GROUPED,
    MULTIPLES,
    number_parts,
)
from mlcore.data.options import Log
from mlcore.data.texts import Texts, as_bytes, matching, narrowed
from mlcore.data.values import Values
from mlcore.kinds import MOST_CODES, are_codes, is_measurement

_SAMPLE = 200
_CLEAR = re.compile(r"-?[0-9]+\.([0-9]{1,2}|[0-9]{4,})")


def written_numbers(texts: Texts) -> list[re.Match[str]]:
    """The column's first numbers, taken apart, if most of its values with a digit are numbers."""
    sample = texts.tidied.values[:_SAMPLE]
    content = as_bytes(sample)[0].tobytes()
    if not content.translate(None, b"-.0123456789e?"):  # the usual column: one number tells all
        clear = (number_parts(text.as_py()) for text in sample if _CLEAR.fullmatch(text.as_py()))
        if first := next(clear, None):
            return [first]
    sample = narrowed(sample)
    with_digits = sample.filter(matching(sample, "[0-9]")).to_pylist()
    found = [parts for parts in map(number_parts, with_digits) if parts]
    return found if 2 * len(found) > len(with_digits) else []


def guess_unit(numbers: list[re.Match[str]]) -> tuple[str, str]:
    """The prefix and suffix that a column's numbers share."""
    prefix = mode([parts["prefix"] for parts in numbers if parts["prefix"]] or [""])
    suffixes = [parts["suffix"] for parts in numbers if parts["suffix"]]
    if not suffixes:
        return prefix, ""
    stems = [_stem(suffix) for suffix in suffixes]
    stem, times = Counter(stems).most_common(1)[0]
    suffix = mode(s for s, its in zip(suffixes, stems, strict=True) if its == stem)
    # Beside 900 or 1.2M, the K of 125K is no unit, and multiplies. Beside 12B, 12A is a name.
    by_all = suffix.strip() in MULTIPLES or suffix.strip().isupper()
    shared = times == len(numbers) if by_all else 2 * times > len(numbers)
    return prefix, suffix if shared else ""


def _stem(unit: str) -> str:
    unit = unit.strip().casefold()
    return unit.removesuffix("s") if len(unit) > 2 else unit


def guess_decimal(
    columns: Iterable[list[re.Match[str]]], log: Log, usual: str | None = None
) -> str:
    """The mark that the numbers show. Where they are all like 1,234, the separator hints at it."""
    shown, round_sums = set(), False
    doubtful: dict[str, str] = {}
    for numbers in columns:
        digits = [parts["digits"] for parts in numbers]
        for text in digits:
            if re.fullmatch(AMBIGUOUS, text):
                doubtful.setdefault(text[-4], text)
            elif marks := re.findall("[.,]", text):
                thousands = any(re.fullmatch(GROUPED[m], text) and m not in text for m in ".,")
                shown.add({".": ",", ",": "."}[marks[-1]] if thousands else marks[-1])
        if dotted := [text for text in digits if "." in text]:
            whole = any(re.fullmatch("[0-9]{3}", text) for text in digits)
            round_sums |= whole or all(text.endswith("00") for text in dotted)
    semicolons = log.options.separator == ";"
    if len(shown) == 1:
        decimal = shown.pop()
    elif shown:  # both marks are used for decimals, so neither sets thousands apart
        decimal = next(iter(doubtful), ".")
    elif usual:
        return usual
    elif "." in doubtful and "," not in doubtful:
        decimal = "," if semicolons and round_sums else "."
        if decimal == "." and (semicolons or round_sums):
            text = f"The point in {quoted(doubtful['.'])} is read as a decimal mark, not thousands."
            log.note(text, "decimal", ",")
    else:
        decimal = "," if semicolons and doubtful else "."
    if decimal == ",":
        log.note(
            "In numbers, a comma is the decimal mark and a point sets off thousands.", "decimal"
        )
    return decimal


def holds_numbers(values: Values) -> bool:
    """Whether the cells are numbers, but for a few stray words. Not so for 2, 4 and "more"."""
    if not values.is_number.any() or values.are_names:
        return False
    if not values.is_stray.any():
        return values.are_numbers
    numbers, strays = values.rows_with(values.is_number), values.rows_with(values.is_stray)
    measured = is_measurement(np.unique(values.numbers))
    one_word = len(values.texts.values.filter(values.is_stray).unique()) == 1
    few = strays <= (numbers if one_word else numbers / 4)
    return bool(numbers >= 3 and (strays == 1 or (measured and few)))


def holds_codes(values: Values) -> bool:
    """Asked of every value, but of no more rows than it takes. The first few often say no."""
    if values.prefix or values.suffix:
        return False
    rows = min(len(values.texts), len(values.numbers) + 2 * MOST_CODES)
    early = np.resize(values.numbers[:100], min(rows, 100))
    return are_codes(early) and are_codes(np.resize(values.numbers, rows))
