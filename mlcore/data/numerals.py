"""The one rule that reads a number, in a file, a cell or a query, and its inverse."""

import math
import re
from contextlib import suppress

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from mlcore.data.notes import quoted
from mlcore.data.texts import as_bytes, cleaned, flags, matching, narrowed
from mlcore.errors import InputError
from mlcore.kinds import MISSING

SPACE = "[ \u00a0\u2009\u202f]"
CURRENCY = rf"(?:[A-Z]{{0,2}}[$€£¥₹₩₽₺]|Rs\.?|Rp\.?|USD|EUR|GBP|CHF){SPACE}?"
MULTIPLES = {"K": "e3", "k": "e3", "M": "e6"}
# 52,000 and 52.000: the only form whose value depends on the decimal mark.
AMBIGUOUS = "[1-9][0-9]{0,2}[.,][0-9]{3}"
BRACKETED = r"^\(([^-+−–()]+)\)$"  # as accountants write a negative amount
_GAP = f"(?:{SPACE}|['’])"
_PLAIN = "(?:[0-9]+(?:[.,][0-9]*)?|[.,][0-9]+)"
_POWER = "(?:[eE][-+−–]?[0-9]+)?"
_LAKHS = "(?:,[0-9]{2})+,[0-9]{3}"  # India's 1,00,000
# For each decimal mark, a number whose thousands are set apart.
GROUPED = {
    ".": rf"[1-9][0-9]{{0,2}}(?:(?:(?:,|{_GAP})[0-9]{{3}})+|{_LAKHS})(?:\.[0-9]+)?",
    ",": rf"[1-9][0-9]{{0,2}}(?:(?:\.|{_GAP})[0-9]{{3}})+(?:,[0-9]+)?",
}
_UNIT = r"(?!(?:st|nd|rd|th)$)(?:[%‰$€£¥₹₽]|°?[^\W\d_]{1,12}[²³]?(?:/[^\W\d_]{1,6}[²³]?)?|°)"
_WRITTEN = re.compile(
    rf"[-+−–]?(?P<prefix>{CURRENCY})?[-+−–]?(?P<digits>{GROUPED['.']}|{GROUPED[',']}|{_PLAIN})"
    rf"{_POWER}(?P<suffix>{SPACE}?{_UNIT})?"
)
# What R, pandas, databases and spreadsheets put where a number is missing, in lower case.
GAP_WORDS = {"na", "n/a", "n.a.", "nan", "<na>", "null", "none", "\\n", "-", "--", "–", "—", "."}
GAP_WORDS |= {"#n/a", "#div/0!", "#value!", "#num!", "#ref!", "#name?", "#null!"}


def read_numbers(texts: pa.Array, decimal: str, prefix: str = "", suffix: str = "") -> np.ndarray:
    """The value of each text, or NaN. The unit, `prefix` and `suffix`, may be there or not."""
    if decimal == ".":
        with suppress(pa.ArrowInvalid):  # the usual column needs none of the patterns below
            known = _without_missing(texts)
            pc.cast(known[:20], pa.float64())  # a cast is slow to fail on a long column
            return _floats(known)
    if not matching(texts, "[0-9０-９]").any():
        return np.full(len(texts), np.nan)
    texts = _without_unit(narrowed(texts), prefix, suffix)
    readable = matching(texts, f"^[-+]?{_PLAIN}{_POWER}$")
    for mark, thousands in (".", ","), (",", r"\."):
        grouped = matching(texts, f"^[-+]?{GROUPED[mark]}{_POWER}$")
        if mark != decimal:
            grouped &= ~readable
        if grouped.any():
            bare = pc.replace_substring_regex(texts, f"{_GAP}|{thousands}", "")
            texts, readable = pc.if_else(grouped, bare, texts), readable | grouped
    return _floats(pc.if_else(readable, pc.replace_substring(texts, ",", "."), None))


def parse_number(
    text: str, decimal: str | None = None, prefix: str = "", suffix: str = ""
) -> float:
    """One typed number. Without a decimal mark to go by, `52,000` is refused."""
    texts = cleaned(pa.array([text.encode(errors="replace")]).cast(pa.string()))
    number = float(read_numbers(texts, decimal or ".", prefix, suffix)[0])
    if math.isnan(number):
        example = f"2{decimal or '.'}5"
        raise InputError(
            f"{quoted(text.strip())} is not a number. Type one such as {example} or -3."
        )
    other = float(read_numbers(texts, ",", prefix, suffix)[0])
    if decimal is None and abs(other) < abs(number):
        readings = f"{cell_text(number)} or {cell_text(other)}"
        raise InputError(f"{quoted(text.strip())} could be {readings}. Type the one you mean.")
    return number


def cell_text(cell: str | float, missing: str = "", decimal: str = ".") -> str:
    """A cell as the user would type it, and as it reads back with that decimal mark."""
    if isinstance(cell, str):
        return cell
    return missing if pd.isna(cell) else repr(float(cell)).removesuffix(".0").replace(".", decimal)


def number_parts(text: str) -> re.Match[str] | None:
    """The `prefix`, `digits` and `suffix` of a text that could be a number in some unit."""
    if text.startswith("("):
        text = re.sub(BRACKETED, r"\1", text)
    return _WRITTEN.fullmatch(text) if len(text) < 60 else None


def gap_words(texts: pa.Array) -> np.ndarray:
    return flags(pc.is_in(pc.utf8_lower(texts), pa.array(GAP_WORDS, pa.string())))


def has_padding_zero(texts: pa.Array) -> bool:
    """Whether a text starts with a zero and another digit, after any sign.

    A pattern would say the same, but would take longer than all the rest of the reading.
    """
    content, starts = as_bytes(texts)
    if len(content) < 2:
        return False
    signed = content.take(starts) < ord(".")
    digits = starts + signed
    first, second = content.take(digits, mode="clip"), content[1:].take(digits, mode="clip")
    padded = (first == ord("0")) & (second - ord("0") < 10)  # bytes below 0 wrap round
    return bool(
        padded.any() and (padded & (np.diff(starts, append=len(content)) > signed + 1)).any()
    )


def _without_unit(texts: pa.Array, prefix: str, suffix: str) -> pa.Array:
    before = f"{re.escape(prefix.strip())}{SPACE}?" if prefix else CURRENCY
    changes = [(BRACKETED, r"-\1"), ("[−–]", "-"), (f"^([-+]?){before}", r"\1")]
    if unit := suffix.strip():
        word = (
            f"{unit.removesuffix('s')}s?" if len(unit) > 2 and unit.isalpha() else re.escape(unit)
        )
        changes.append((f"(?i){SPACE}?{word}$", ""))
    else:
        changes += [(f"{SPACE}?{letter}$", power) for letter, power in MULTIPLES.items()]
    odd = matching(texts, "[^-.,0-9]")
    changed = texts.filter(odd)
    for pattern, replacement in changes:
        changed = pc.replace_substring_regex(changed, pattern, replacement)
    return pc.replace_with_mask(texts, pa.array(odd), changed)


def _without_missing(texts: pa.Array) -> pa.Array:
    if ord(MISSING) not in as_bytes(texts)[0]:
        return texts
    return pc.if_else(pc.equal(texts, MISSING), None, texts)


def _floats(texts: pa.Array) -> np.ndarray:
    numbers = pc.cast(texts, pa.float64()).to_numpy(zero_copy_only=False, writable=True)
    numbers[np.isinf(numbers)] = np.nan
    return numbers
