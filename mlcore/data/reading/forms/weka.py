"""Weka's files: ARFF, and its CSV, which has single quotes and backslashes."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from mlcore.data.notes import quoted
from mlcore.data.options import Log
from mlcore.data.reading.forms.lines import lines_of
from mlcore.data.reading.rows import NamedColumns, SplitLine, distinct_names, gathered
from mlcore.data.texts import Texts, matching
from mlcore.errors import InputError
from mlcore.kinds import MISSING
from mlcore.limits import Limits, check_size

_TOKEN = re.compile(r"""'(?:[^'\\]|\\.)*+'|"(?:[^"\\]|\\.)*+"|%.*|[{}]|[^\s,{}%]+""")
_ESCAPES = {"n": "\n", "r": "\r", "t": "\t"}
_LONGEST_LINE = 2**20
_NUMBERS = ("numeric", "real", "integer")


def has_single_quotes(start: str, separator: str) -> bool:
    """Whether cells are wrapped in single quotes. A cell such as 'tis opens none."""
    rest, wrapped = _single_quoted(separator).subn("", start)
    opening = re.findall(rf"(?<![^{re.escape(separator)}\r\n]) ?(['\"])", rest)
    return wrapped > len(opening) and '"' not in opening


def with_double_quotes(text: str, separator: str) -> str:
    def requoted(cell: re.Match[str]) -> str:
        return '"' + _unescaped(cell[1]).replace('"', '""') + '"'

    return _single_quoted(separator).sub(requoted, text)


def _single_quoted(separator: str) -> re.Pattern[str]:
    mark = r"\s" if separator == " " else re.escape(separator)
    return re.compile(rf"(?<![^{mark}\r\n]) ?'((?:[^'\\\r\n]|\\.|'')*+)'(?![^{mark}\r\n])")


def _unescaped(text: str) -> str:
    return re.sub(r"""\\([nrt'"%\\])|'(')""", lambda m: m[2] or _ESCAPES.get(m[1], m[1]), text)


@dataclass(frozen=True)
class _Attribute:
    name: str
    is_number: bool
    values: dict[str, None]  # of a nominal one, in order

    @property
    def left_out(self) -> str:
        """What a sparse row means by not naming it."""
        return "0" if self.is_number else next(iter(self.values), MISSING)


def is_arff(data: bytes) -> bool:
    return bool(re.match(rb"(?i)(?:\s++|%[^\r\n]*+)*+@relation\s", data))


def read_arff(data: bytes, log: Log, limits: Limits) -> NamedColumns:
    lines = _tokens(data, limits)
    attributes = _attributes(lines, limits)
    rows = gathered(((n, _row(n, tokens, attributes)) for n, tokens in lines), limits)
    if not len(rows):
        raise InputError("The file has no rows. Add some under @data.")
    check_size(len(rows), len(attributes), limits)
    log.settle(header=True, skip_rows=0, decimal=log.options.decimal or ".")
    names = distinct_names([*(a.name for a in attributes), "Weight"], Log(log.options))
    *cells, weights = map(Texts.as_found, rows.columns)
    columns = dict(zip(names, cells, strict=False))
    declared = {
        name: {"kind": "number" if attribute.is_number else "category"}
        for name, attribute in zip(names, attributes, strict=False)
    }
    if weights.values.to_pylist() != ["1"]:
        whole = matching(weights.values, r"^[0-9]+(\.0*)?$").all()
        columns[names[-1]], declared[names[-1]] = weights, {"role": "count" if whole else "unused"}
        if not whole:
            log.note("The rows' weights are not used, because not all are whole numbers.")
    return NamedColumns(columns, declared=declared)


def _tokens(data: bytes, limits: Limits) -> Iterator[SplitLine]:
    for number, line in enumerate(lines_of(data, limits, ","), 1):
        if len(line) > _LONGEST_LINE:
            raise InputError(f"Line {number:,} is over the limit of 1 MB. Shorten it.")
        tokens = _TOKEN.findall(line)
        if tokens and tokens[-1][0] == "%":
            tokens.pop()
        if tokens:
            yield number, tokens


def _text(token: str) -> str:
    return _unescaped(token[1:-1]) if token[0] == token[-1] in "'\"" else token


def _fault(line: int, cause: str) -> InputError:
    return InputError(f"Line {line:,} {cause}. Mend that line.")


def _attributes(lines: Iterator[SplitLine], limits: Limits) -> list[_Attribute]:
    attributes: dict[str, _Attribute] = {}
    nested = 0  # the parts of a relational attribute are one cell
    for line, (keyword, *rest) in lines:
        keyword, kind = keyword.lower(), "".join(rest[1:2]).lower()
        if keyword == "@data" and attributes:
            return list(attributes.values())
        known = kind in (*_NUMBERS, "{", "string", "date", "relational")
        if keyword == "@attribute" and known and not nested:
            name = _text(rest[0])
            if name in attributes:
                raise _fault(line, f"repeats the name {quoted(name)}")
            values = [_text(token) for token in rest[2:] if kind == "{" and token != "}"]
            attributes[name] = _Attribute(name, kind in _NUMBERS, dict.fromkeys(values))
            check_size(0, len(attributes), limits)
        elif keyword not in ("@relation", "@end") and not nested:
            raise _fault(line, "is not an @attribute with a name and a type")
        nested = max(0, nested + (kind == "relational") - (keyword == "@end"))
    raise InputError("The file has no line @data. Put one between the attributes and the rows.")


def _row(line: int, tokens: list[str], attributes: list[_Attribute]) -> list[str]:
    """The cells, and then the row's weight."""
    weight = "1"
    if len(tokens) > 3 and tokens[-3::2] == ["{", "}"]:
        tokens, weight = tokens[:-3], tokens[-2]
    if tokens[0] == "{" and tokens[-1] == "}" and len(tokens) % 2 == 0:
        cells = [attribute.left_out for attribute in attributes]
        for place, token in zip(tokens[1:-1:2], tokens[2:-1:2], strict=True):
            if not (place.isdecimal() and len(place) < 9 and int(place) < len(cells)):
                raise _fault(line, f"has {quoted(place)} where an attribute's number belongs")
            cells[int(place)] = _text(token)
    else:
        cells = [_text(token) for token in tokens]
    if len(cells) != len(attributes):
        raise _fault(line, "does not have one value for each @attribute")
    for cell, attribute in zip(cells, attributes, strict=True):
        if attribute.values and cell not in attribute.values and cell != MISSING:
            raise _fault(line, f"has {quoted(cell)}, which {attribute.name} does not list")
    return [*cells, weight]
