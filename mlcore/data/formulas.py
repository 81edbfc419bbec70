"""Keeping a spreadsheet from running a cell as a formula, in a way that can be undone."""

import pyarrow as pa
import pyarrow.compute as pc

# A spreadsheet runs a cell that starts like this, unless an apostrophe comes first. Cells that
# have apostrophes there already get one more, so that the reader can always take one off.
_FORMULA = r"^'*([\t\r]|[\s\pZ]*[-=+@＝＋－＠])"
_NUMBER = r"^ *[-+]([0-9]+([.,][0-9]*)*|[.,][0-9]+)([eE][-+]?[0-9]+)? *$"


def guarded(texts: pa.Array) -> pa.Array:
    return pc.if_else(_is_formula(texts), pc.binary_join_element_wise("'", texts, ""), texts)


def unguarded(texts: pa.Array) -> pa.Array:
    marked = pc.starts_with(texts, "'")
    if not marked.true_count:
        return texts
    rest = pc.utf8_slice_codeunits(texts, 1)
    return pc.if_else(pc.and_(marked, _is_formula(rest)), rest, texts)


def _is_formula(texts: pa.Array) -> pa.Array:
    return pc.and_not(
        pc.match_substring_regex(texts, _FORMULA), pc.match_substring_regex(texts, _NUMBER)
    )
