"""Numbers as people write them."""

import re
import unicodedata
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from mlcore.data.reading.column import PADDING, Column, as_bytes, flags, matching, narrowed
from mlcore.data.reading.options import quoted
from mlcore.errors import InputError
from mlcore.kinds import MISSING

_MINUS = "[−–]"
_SIGN = "[-+−–]?"
_GAP = "[ \u00a0\u2009\u202f'’]"
_UNIT = "[$€£¥₹%]"
PLAIN = rf"^{_SIGN}([0-9]+([.,][0-9]*)?|[.,][0-9]+)([eE]{_SIGN}[0-9]+)?$"
# For each decimal mark, a number whose thousands are set apart.
GROUPED = {
    ".": rf"^{_SIGN}[1-9][0-9]{{0,2}}((,|{_GAP})[0-9]{{3}})+(\.[0-9]+)?$",
    ",": rf"^{_SIGN}[1-9][0-9]{{0,2}}((\.|{_GAP})[0-9]{{3}})+(,[0-9]+)?$",
}
# What R, pandas, databases and spreadsheets put where a number is missing, in lower case.
GAP_WORDS = {"na", "n/a", "n.a.", "nan", "<na>", "null", "none", "\\n", "-", "--", "–", "—", "."}
GAP_WORDS |= {"#n/a", "#div/0!", "#value!", "#num!", "#ref!", "#name?", "#null!"}
_ANY_NUMBER = re.compile("|".join([PLAIN, *GROUPED.values()]))
_BRACKETED = r"^\(([^-+−–()]+)\)$"  # as accountants write a negative amount
_AROUND = f"{_UNIT}[ \u00a0\u202f]?|[ \u00a0\u202f]?{_UNIT}"


def _narrow(text: str) -> str:
    return unicodedata.normalize("NFKC", text) if re.search("[！-～]", text) else text


def _bare(text: str) -> str:
    return re.sub(_AROUND, "", _narrow(text))


def looks_like_number(text: str) -> bool:
    return bool(_ANY_NUMBER.fullmatch(_bare(text)))


def parse_number(text: str) -> float:
    """One typed number, with a decimal point or comma."""
    text = _narrow(text.strip(PADDING))
    if re.fullmatch(PLAIN, text):
        number = float(re.sub(_MINUS, "-", text).replace(",", "."))
        if np.isfinite(number):
            return number
    raise InputError(f"{quoted(text)} is not a number. Type one such as 2.5 or -3.")


@dataclass(frozen=True, eq=False)
class Numerals:
    """The distinct values of a column, read as numbers."""

    numbers: np.ndarray  # NaN where a value is not one
    grouped: str | None = None  # a value whose thousands were set apart
    unit: str | None = None  # the currency or percent sign that was dropped
    bracketed: str | None = None  # a value whose brackets were read as a minus


def read_numerals(values: pa.Array, decimal: str) -> Numerals:
    if not _any_digit(values):
        return Numerals(np.full(len(values), np.nan))
    if decimal == ".":
        with suppress(pa.ArrowInvalid):  # the usual column needs none of the patterns below
            known = _without_missing(values)
            pc.cast(known[:20], pa.float64())  # a cast is slow to fail on a long column
            return Numerals(_floats(known))
    values, unit = _without_unit(narrowed(values))
    values, bracketed = _with_minus_signs(values)
    plain, grouped = matching(values, PLAIN), matching(values, GROUPED[decimal])
    if decimal == ".":
        plain &= ~flags(pc.match_substring(values, ","))
    elif (plain & ~grouped & flags(pc.match_substring(values, "."))).any():
        grouped &= ~plain  # beside 1.5, 1.234 has a decimal point too
    example = None
    if grouped.any():
        example = values[int(grouped.argmax())].as_py()
        marks = f"{_GAP}|" + ("," if decimal == "." else r"\.")
        values = pc.if_else(grouped, pc.replace_substring_regex(values, marks, ""), values)
    values = pc.replace_substring_regex(pc.replace_substring(values, ",", "."), _MINUS, "-")
    return Numerals(_floats(pc.if_else(plain | grouped, values, None)), example, unit, bracketed)


def _any_digit(values: pa.Array) -> bool:
    return any(
        matching(part, "[0-9０-９]").any() for part in (values[:100], values[100:]) if len(part)
    )


def _without_missing(values: pa.Array) -> pa.Array:
    if ord(MISSING) not in as_bytes(values)[0]:
        return values
    return pc.if_else(pc.equal(values, MISSING), None, values)


def _floats(values: pa.Array) -> np.ndarray:
    numbers = pc.cast(values, pa.float64()).to_numpy(zero_copy_only=False, writable=True)
    numbers[np.isinf(numbers)] = np.nan
    return numbers


def _without_unit(values: pa.Array) -> tuple[pa.Array, str | None]:
    """Drop a currency or percent sign, if every value with a digit has the same one."""
    with_digits = values.filter(matching(values, "[0-9]"))
    unit = re.search(_UNIT, with_digits[0].as_py())
    if unit and flags(pc.match_substring(with_digits, unit[0])).all():
        return pc.replace_substring_regex(values, _AROUND, "", max_replacements=1), unit[0]
    return values, None


def _with_minus_signs(values: pa.Array) -> tuple[pa.Array, str | None]:
    """Brackets stand for a minus among amounts that have decimals and no minus of their own."""
    bracketed = matching(values, _BRACKETED)
    if not bracketed.any() or matching(values, "^[-−–][0-9]").any():
        return values, None
    if not matching(values.filter(~bracketed), "[0-9][.,][0-9]").any():
        return values, None  # (1) and (2) may number the items of a list
    example = values[int(bracketed.argmax())].as_py()
    return pc.replace_substring_regex(values, _BRACKETED, r"-\1"), example


def gap_words(values: pa.Array) -> np.ndarray:
    return flags(pc.is_in(pc.utf8_lower(values), pa.array(GAP_WORDS, pa.string())))


def has_padding_zero(values: pa.Array) -> bool:
    """Whether a value starts with a zero and another digit, after any sign.

    A pattern would say the same, but would take longer than all the rest of the reading.
    """
    content, starts = as_bytes(values)
    signed = content.take(starts) < ord(".")
    first, second = (content.take(starts + signed + n, mode="clip") for n in (0, 1))
    padded = (first == ord("0")) & (second >= ord("0")) & (second <= ord("9"))
    return bool((padded & (np.diff(starts, append=len(content)) > signed + 1)).any())


def guess_decimal(columns: Iterable[Column], when_unclear: str) -> str:
    """The mark that the columns of numbers show. 1,234 and 1.234 could each be either."""
    samples = [column.values[:200] for column in columns]
    if not pc.match_substring(pa.concat_arrays(samples), ",").true_count:
        return "."
    marked: list[str] = []
    for sample in samples:
        texts = [text for text in sample.to_pylist() if re.search("[0-9]", text)]
        texts = [re.sub(_BRACKETED, r"\1", text) for text in texts]
        if any("," in text or "." in text for text in texts) and all(map(looks_like_number, texts)):
            marked += map(_bare, texts)
    for mark, other in (",", "."), (".", ","):
        if any(mark in text and not re.match(GROUPED[other], text) for text in marked):
            return mark
    return when_unclear if any("," in text for text in marked) else "."
