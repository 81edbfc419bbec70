"""Guessing how a table writes its numbers, and which columns hold them."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping
from statistics import mode

import numpy as np

from mlcore.data.notes import quoted
from mlcore.data.numerals import AMBIGUOUS, GROUPED, MULTIPLES, number_parts
from mlcore.data.options import Log
from mlcore.data.reading.rows import NamedColumns
from mlcore.data.schema import Kind, Role
from mlcore.data.texts import Texts, as_bytes, matching, narrowed
from mlcore.data.values import Columns, Values
from mlcore.kinds import MOST_CODES, are_codes, is_measurement
from mlcore.progress import track
from mlcore.words import listed

_SAMPLE = 200
_CLEAR = re.compile(r"-?[0-9]+\.([0-9]{1,2}|[0-9]{4,})")


def guess_notation(cells: NamedColumns, log: Log) -> Columns:
    """Each column's values, under the table's decimal mark and the column's unit."""
    written = {name: written_numbers(texts) for name, texts in cells.columns.items()}
    decimal = log.options.decimal or guess_decimal(written.values(), log)
    units = {name: _guess_unit(numbers) for name, numbers in written.items()} | cells.says("unit")
    return {name: Values(texts, decimal, *units[name]) for name, texts in cells.columns.items()}


def guess_kinds(
    cells: NamedColumns, columns: Columns, role: Mapping[str, Role], log: Log
) -> dict[str, Kind]:
    asked, declared = log.options.numeric, cells.says("kind")
    numeric, codes = [], []
    for name in track(columns):
        values = columns[name]
        if asked is not None and role[name] in ("attribute", "target"):
            number = name in asked and (values.is_number.any() or not values.is_stray.any())
        elif name in declared:
            number = declared[name] == "number"
        elif role[name] == "target":
            number = holds_measurements(values)
        else:
            number = holds_numbers(values) and not _holds_codes(values)
            if not number and role[name] == "attribute" and holds_numbers(values):
                codes.append(name)
        if number:
            numeric.append(name)
    if codes:
        text = f"The few whole numbers of {listed(codes)} are read as categories."
        log.note(text, "numeric", tuple(codes))
    if asked is None and declared:
        log.settle(numeric=numeric)
    return {name: "number" if name in numeric else "category" for name in columns}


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


def _guess_unit(numbers: list[re.Match[str]]) -> tuple[str, str]:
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


def holds_measurements(values: Values) -> bool:
    return holds_numbers(values) and is_measurement(values.floats())


def _holds_codes(values: Values) -> bool:
    """Asked of every value, but of no more rows than it takes. The first few often say no."""
    if values.prefix or values.suffix:
        return False
    if values.is_stray.any():  # among categories, the stray word would pass for one more
        return False
    rows = min(len(values.texts), len(values.numbers) + 2 * MOST_CODES)
    early = np.resize(values.numbers[:100], min(rows, 100))
    return are_codes(early) and are_codes(np.resize(values.numbers, rows))
