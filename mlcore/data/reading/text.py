"""From text to rows, by the form that the text has."""

import re

from mlcore.data.notes import ReadError
from mlcore.data.options import SEPARATORS, SPACES, Log
from mlcore.data.reading import code, delimited, typed, weka
from mlcore.data.reading.lines import RULE, SAMPLE_BYTES, count_lines, first_lines, lines_of
from mlcore.data.reading.rows import TextRows, gather
from mlcore.limits import Limits

_MOST_TYPED_MB = 2
_EXCEL_HINT = re.compile(rb'"?sep=([,;|:\t ])"?[,;]*(?=[\r\n])', re.IGNORECASE)
_QUOTED = re.compile(r"""(?<![^,;|，\s])("(?:[^"]|"")*+"|'(?:[^'\\\r\n]|\\.)*+'(?![^,;|，\s]))""")


def read_text(data: bytes, log: Log, limits: Limits, one_column: bool) -> TextRows:
    """`one_column` is whether a single column can be a table, as rows to classify can."""
    separator = log.options.separator
    if hint := _EXCEL_HINT.match(data):
        data, separator = data[hint.end() :], separator or hint[1].decode()
    start = data[:SAMPLE_BYTES].decode(errors="ignore")
    drawn = first_lines(_QUOTED.sub("q", start))
    sample = [line for line in drawn if not RULE.match(line)]
    if log.options.width or (separator is None and not one_column and typed.have_one_cell(sample)):
        return gather(typed.dealt(lines_of(_typed(data), limits), log.options.width), limits)
    if separator is None and code.is_code(start, data[-200:].decode(errors="ignore")):
        log.note("The text is read as a program's lists.", "separator")
        return gather(code.read_lists(_typed(data).decode()), limits)
    if separator is None and typed.are_points(sample):
        return gather(typed.points(lines_of(_typed(data), limits)), limits)

    if separator is None:
        separator = delimited.sniff(sample)
        separator = SPACES if separator == "\t" and typed.tabs_line_up(sample) else separator
    if log.options.separator is None and separator != ",":
        name = SEPARATORS.get(separator, separator).lower()
        log.note(f"The cells are separated by {name}.", "separator")
    log.settle(separator=separator)
    if weka.has_single_quotes(start, separator):
        log.note("The single quotes round cells are dropped.")
        data = weka.with_double_quotes(data.decode(), separator).encode()
    if separator == "," and typed.commas_need_spaces(sample):
        data = typed.with_numbers_quoted(data.decode()).encode()
    if separator == SPACES:
        count_lines(data, limits)
        return gather(typed.spaced(lines_of(data, limits), sample), limits)
    if separator == "|" and sample != drawn:
        count_lines(data, limits)
        return gather(typed.markdown(lines_of(data, limits, "|")), limits)
    return delimited.split(data, separator, limits)


def _typed(data: bytes) -> bytes:
    """These forms are taken apart in Python, which is slow and needs much memory."""
    if len(data) > _MOST_TYPED_MB * 2**20:
        raise ReadError(
            f"Lists, points in brackets and text with one column have a limit of {_MOST_TYPED_MB} "
            "MB. Save the table as CSV, or choose its separator.",
            "separator",
        )
    return data
