"""Which form a text has, told from its first lines."""

import re

from mlcore.data.notes import ReadError
from mlcore.data.options import SEPARATORS, SPACES, Log
from mlcore.data.reading.forms import delimited, lists, marked, typed, weka
from mlcore.data.reading.forms.lines import SAMPLE_BYTES, first_lines, lines_of, sample_of
from mlcore.data.reading.forms.trimmings import trimmed
from mlcore.data.reading.rows import TextRows, gathered
from mlcore.limits import Limits

_MOST_TYPED_MB = 2
_EXCEL_HINT = re.compile(rb'"?sep=([,;|:\t ])"?[,;]*(?=[\r\n])', re.IGNORECASE)
_FENCE = re.compile(rb"(?<![^\r\n])```\w*[ \t]*(?![^\r\n])")  # from a chat or a README


def read_text(data: bytes, log: Log, limits: Limits, one_column: bool) -> TextRows:
    """`one_column` is whether a single column can be a table, as rows to classify can."""
    separator = log.options.separator
    if hint := _EXCEL_HINT.match(data):
        data, separator = data[hint.end() :], separator or hint[1].decode()
    if b"`" in data:
        data = _FENCE.sub(b"", data)
    sample = sample_of(data)
    if log.options.shape != "rows" and not log.options.width and not lists.are_lists(data):
        if separator is None and marked.is_latex(sample):
            log.note("The text is read as a table in LaTeX.")
            return gathered(marked.latex(lines_of(_short(data), limits)), limits)
        data = trimmed(data, log)
        sample = sample_of(data)
        if marked.are_named(sample):
            log.note("Each cell is read as a column's name and a value.", "shape", "rows")
            log.settle(header=True, skip_rows=0)
            lines = lines_of(_short(data), limits)
            return gathered(marked.named(lines, delimited.sniff(sample)), limits)

    if log.options.width or (separator is None and not one_column and typed.have_one_cell(sample)):
        return gathered(typed.dealt(lines_of(_short(data), limits), log.options.width), limits)
    if separator is None and lists.are_lists(data):
        log.note("The text is read as a program's lists.", "separator")
        return gathered(lists.read_lists(_short(data).decode()), limits)
    if separator is None and typed.are_points(sample):
        return gathered(typed.points(lines_of(_short(data), limits)), limits)

    separator = _settle_separator(separator, sample, log)
    if weka.has_single_quotes(data[:SAMPLE_BYTES].decode(errors="ignore"), separator):
        log.note("The single quotes round cells are dropped.")
        data = weka.with_double_quotes(data.decode(), separator).encode()
    if separator == SPACES:
        return gathered(typed.spaced(lines_of(data, limits), sample), limits)
    if separator == "|" and sample != first_lines(data):
        return gathered(marked.markdown(lines_of(data, limits, "|")), limits)
    if separator == "," and typed.commas_need_spaces(sample):
        data = typed.with_numbers_quoted(data.decode()).encode()
    return delimited.split(data, separator, limits)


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
            "Lists, points in brackets, LaTeX, named cells and text with one column have a limit "
            f"of {_MOST_TYPED_MB} MB. Save the table as CSV, or choose its separator.",
            "separator",
        )
    return data
