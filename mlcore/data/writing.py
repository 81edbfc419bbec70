"""CSV files that are safe to open in a spreadsheet, and that read back as they were written."""

import codecs

import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

# A spreadsheet runs a cell that starts like this, unless an apostrophe comes first. Cells that
# have apostrophes there already get one more, so that the reader can always take one off.
_FORMULA = r"^'*([\t\r]|[\s\pZ]*[-=+@＝＋－＠])"
_NUMBER = r"^ *[-+]([0-9]+([.,][0-9]*)*|[.,][0-9]+)([eE][-+]?[0-9]+)? *$"
# Besides the usual, whatever could make a reader guess another separator or quote, or trim.
_NEEDS_QUOTES = r"""[",;|'\t\r\n]|^ | $"""


def write_csv(frame: pd.DataFrame) -> bytes:
    """The frame without its index, as UTF-8 with the byte-order mark by which Excel knows it."""
    header = ",".join(_fields(pd.Series(frame.columns.map(str))).to_pylist())
    lines = [header]
    if frame.size:
        columns = [_fields(column) for _, column in frame.items()]
        lines += pc.binary_join_element_wise(*columns, ",").to_pylist()
    return codecs.BOM_UTF8 + "\r\n".join([*lines, ""]).encode()


def unguarded(texts: pa.Array) -> pa.Array:
    """Take off the apostrophes that write_csv put before formulas."""
    marked = pc.starts_with(texts, "'")
    if not marked.true_count:
        return texts
    rest = pc.utf8_slice_codeunits(texts, 1)
    return pc.if_else(pc.and_(marked, _is_formula(rest)), rest, texts)


def _is_formula(texts: pa.Array) -> pa.Array:
    return pc.and_not(
        pc.match_substring_regex(texts, _FORMULA), pc.match_substring_regex(texts, _NUMBER)
    )


def _fields(column: pd.Series) -> pa.Array:
    codes, distinct = pd.factorize(column.astype("str").fillna(""))
    texts = pa.array(distinct.tolist(), pa.string())
    texts = pc.if_else(_is_formula(texts), pc.binary_join_element_wise("'", texts, ""), texts)
    wrapped = pc.binary_join_element_wise('"', pc.replace_substring(texts, '"', '""'), '"', "")
    return pc.if_else(pc.match_substring_regex(texts, _NEEDS_QUOTES), wrapped, texts).take(codes)
