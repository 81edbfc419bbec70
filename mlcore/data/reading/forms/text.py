"""Which form a text has, told from its first lines."""

import re

from mlcore.data.notes import ReadError
from mlcore.data.options import SEPARATORS, SPACES, Log
from mlcore.data.reading.forms import delimited, lists, typed, weka
from mlcore.data.reading.forms.lines import COMMENT, RULE, SAMPLE_BYTES, lines_of
from mlcore.data.reading.rows import TextRows, gathered
from mlcore.limits import Limits

_MOST_TYPED_MB = 2
_SAMPLE_LINES = 200
_EXCEL_HINT = re.compile(rb'"?sep=([,;|:\t ])"?[,;]*(?=[\r\n])', re.IGNORECASE)
_FENCE = re.compile(rb"(?<![^\r\n])```\w*[ \t]*(?![^\r\n])")  # from a chat or a README
_QUOTED = re.compile(r"""(?<![^,;|，\s])("(?:[^"]|"")*+"|'(?:[^'\\\r\n]|\\.)*+'(?![^,;|，\s]))""")


def read_text(data: bytes, log: Log, limits: Limits, one_column: bool) -> TextRows:
    """`one_column` is whether a single column can be a table, as rows to classify can."""
    separator = log.options.separator
    if hint := _EXCEL_HINT.match(data):
        data, separator = data[hint.end() :], separator or hint[1].decode()
    if b"`" in data:
        data = _FENCE.sub(b"", data)
    start = data[:SAMPLE_BYTES].decode(errors="ignore")
    drawn = _first_lines(start, cut_off=len(data) > SAMPLE_BYTES)
    sample = [line for line in drawn if not RULE.match(line)]

    if log.options.width or (separator is None and not one_column and typed.have_one_cell(sample)):
        return gathered(typed.dealt(lines_of(_short(data), limits), log.options.width), limits)
    if separator is None and lists.are_lists(start, data[-200:].decode(errors="ignore")):
        log.note("The text is read as a program's lists.", "separator")
        return gathered(lists.read_lists(_short(data).decode()), limits)
    if separator is None and typed.are_points(sample):
        return gathered(typed.points(lines_of(_short(data), limits)), limits)

    separator = _settle_separator(separator, sample, log)
    if weka.has_single_quotes(start, separator):
        log.note("The single quotes round cells are dropped.")
        data = weka.with_double_quotes(data.decode(), separator).encode()
    if separator == SPACES:
        return gathered(typed.spaced(lines_of(data, limits), sample), limits)
    if separator == "|" and sample != drawn:
        return gathered(typed.markdown(lines_of(data, limits, "|")), limits)
    if separator == "," and typed.commas_need_spaces(sample):
        data = typed.with_numbers_quoted(data.decode()).encode()
    return delimited.split(data, separator, limits)


def _first_lines(start: str, cut_off: bool) -> list[str]:
    """The whole lines that are not blank or comments, with each quoted cell as one letter."""
    lines = [line for line in re.split("[\r\n]+", _QUOTED.sub("q", start)) if line.strip()]
    whole = lines[:-1] if cut_off and len(lines) > 1 else lines
    return ([line for line in whole if not COMMENT.match(line)] or whole)[:_SAMPLE_LINES]


def _settle_separator(separator: str | None, sample: list[str], log: Log) -> str:
    if separator is None:
        separator = delimited.sniff(sample)
        separator = SPACES if separator == "\t" and typed.tabs_line_up(sample) else separator
    plainly_commas = separator == "," and not re.search("[;|]", "".join(sample[:1]))
    if log.options.separator is None and not plainly_commas:
        name = SEPARATORS.get(separator, separator).lower()
        log.note(f"The cells are separated by {name}.", "separator")
    log.settle(separator=separator)
    return separator


def _short(data: bytes) -> bytes:
    """These forms are taken apart in Python, which is slow and needs much memory."""
    if len(data) > _MOST_TYPED_MB * 2**20:
        raise ReadError(
            f"Lists, points in brackets and text with one column have a limit of {_MOST_TYPED_MB} "
            "MB. Save the table as CSV, or choose its separator.",
            "separator",
        )
    return data
