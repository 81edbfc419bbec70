"""A document as HTML, Markdown or plain text. Users' text is escaped here and nowhere else."""

import re
from collections.abc import Sequence
from functools import lru_cache
from typing import get_args
from xml.etree import ElementTree

from jinja2 import Environment, PackageLoader
from latex2mathml.converter import convert
from markupsafe import Markup, escape

from playground.document.blocks import (
    LOWER,
    RAISE,
    Block,
    Document,
    Formula,
    Grid,
    Heading,
    Listing,
    Paragraph,
    Remark,
    Shares,
)
from playground.document.paper import fitted
from playground.document.words import text_columns


def to_html(document: Document) -> str:
    """A fragment, styled by `templates/document.css`."""
    return _templates.get_template("document.html").render(document=document)


def to_page(title: str, document: Document, pictures: Sequence[str] = (), after: str = "") -> str:
    """One printable file that needs no network. `pictures` and `after` are trusted markup."""
    page = _templates.get_template("page.html")
    return page.render(title=title, document=fitted(document), pictures=pictures, after=after)


def to_markdown(document: Document) -> str:
    return "\n\n".join(map(_markdown_block, document)) + "\n"


def to_text(document: Document) -> str:
    return _SUBSCRIPT.sub(r"_\1", "\n\n".join(map(_text_block, document))) + "\n"


def one_line(text: object) -> str:
    """Text with its line breaks and control characters spelt out, as in `a\\nb`."""
    return _CONTROL.sub(lambda found: ascii(found[0])[1:-1], str(text))


_CONTROL = re.compile("[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ufffe\uffff]")
_SUBSCRIPT = re.compile(f"{LOWER}([^{LOWER}{RAISE}]*){RAISE}")
_NUMERIC_CELL = re.compile(r"([-−+]?[\d.,/]+(e[-+]?\d+)?%?|[?–∞])?")


def _numeric_columns(grid: Grid) -> list[bool]:
    return [
        all(_NUMERIC_CELL.fullmatch(row[column]) for row in grid.rows)
        for column in range(len(grid.header))
    ]


# HTML

_NUMBER = re.compile(r"(?<![_^])(\d+(?:\.\d+)?)")
_STAND_IN = re.compile(r"987(\d+)789")


def _html(text: object) -> object:
    if isinstance(text, str) and LOWER in text and not isinstance(text, Markup):
        return Markup(_SUBSCRIPT.sub(r"<sub>\1</sub>", str(escape(text))))
    return text


def _mathml(piece: str) -> Markup:
    """Converting is slow, so each shape of formula is converted once, without its numbers."""
    parts = _NUMBER.split(piece)
    return Markup(_mathml_shape(tuple(parts[::2])).format(*parts[1::2]))


@lru_cache(maxsize=512)
def _mathml_shape(between_numbers: tuple[str, ...]) -> str:
    first, *rest = between_numbers
    latex = first + "".join(f"987{place}789{part}" for place, part in enumerate(rest))
    return _STAND_IN.sub(r"{\1}", convert(latex).replace("{", "{{").replace("}", "}}"))


_templates = Environment(
    loader=PackageLoader("playground.document"),
    autoescape=True,
    finalize=_html,
    trim_blocks=True,
    auto_reload=False,
)
_templates.filters |= {"mathml": _mathml, "numeric_columns": _numeric_columns}
_templates.tests |= {kind.__name__: kind.__instancecheck__ for kind in get_args(Block)}


# Markdown

_TOKEN = re.compile(rf"[^\s|`\\(),{LOWER}{RAISE}]+|\r\n|.", re.DOTALL)
# Links, maths, emoji and directives survive backslashes in some viewers, but not a code span.
_LIVE = re.compile(r"[$@]|://|www\.|\w\.[^\W\d]{2}|:[\w+-]+[:\[]", re.IGNORECASE)
_PUNCTUATION = re.compile(r"[\\`*_\[\]<>|~&#]")
_LIST_MARK = re.compile(r"^(\d+(?=[.)](?:\s|$))|(?=[-+](?:[-\s]|$)))")


def _markdown_block(block: Block) -> str:
    match block:
        case Heading(text, level):
            return f"{'#' * level} {_markdown(text)}"
        case Paragraph(text):
            return _markdown(text)
        case Remark(text):
            return f"> {_markdown(text)}"
        case Formula(name, pieces):
            maths = f"${' '.join(pieces).strip()}$" if pieces else ""
            return f"{_markdown(name)} {maths}".strip()
        case Listing(text):
            fence = "`" * max([3, *(len(run) + 1 for run in re.findall("`+", text))])
            return f"{fence}text\n{text}\n{fence}"
        case Shares(captions):
            return _markdown(", ".join(captions))
        case Grid():
            return _markdown_grid(block)


def _markdown_grid(grid: Grid) -> str:
    rule = ["---:" if numeric else "---" for numeric in _numeric_columns(grid)]
    lines = [[_markdown(cell) for cell in grid.header], rule]
    for number, row in enumerate(grid.rows):
        cells = [_markdown(cell) for cell in row]
        bold = [cell and f"<b>{cell}</b>" for cell in cells]
        lines.append(bold if number in grid.marked else cells)
    return "\n".join(f"| {' | '.join(cells)} |" for cells in lines)


def _markdown(text: str) -> str:
    escaped = "".join(map(_markdown_token, _TOKEN.findall(text.strip())))
    return _SUBSCRIPT.sub(r"<sub>\1</sub>", _LIST_MARK.sub(r"\1\\", escaped))


def _markdown_token(token: str) -> str:
    if token in ("\n", "\r", "\r\n"):
        return "<br>"
    token = one_line(token)
    return f"`{token}`" if _LIVE.search(token) else _PUNCTUATION.sub(r"\\\g<0>", token)


# Plain text


def _text_block(block: Block) -> str:
    match block:
        case Heading(text, level):
            line = one_line(text)
            return f"{line}\n{('=' if level <= 2 else '-') * text_columns(line)}"
        case Paragraph(text) | Remark(text):
            return one_line(text)
        case Formula(name, pieces):
            maths = " ".join(_plain(ElementTree.fromstring(_mathml(piece))) for piece in pieces)
            maths = re.sub(r"(= |\()\s*− ", r"\1−", " ".join(maths.split()))
            return f"{one_line(name)} {maths}".strip()
        case Listing(text):
            return "\n".join(map(one_line, text.split("\n")))
        case Shares(captions):
            return one_line(", ".join(captions))
        case Grid():
            return _text_grid(block)


def _text_grid(grid: Grid) -> str:
    header = [_SUBSCRIPT.sub(r"_\1", cell) for cell in grid.header]
    rows = [[one_line(cell) for cell in row] for row in (header, *grid.rows)]
    widths = [max(map(text_columns, column)) for column in zip(*rows, strict=True)]
    numeric = _numeric_columns(grid)
    lines = []
    for number, row in enumerate(rows, start=-1):
        cells = "  ".join(map(_padded, row, widths, numeric, strict=True))
        lines.append(f"{'*' if number in grid.marked else ' '} {cells}".rstrip())
    return "\n".join(lines)


def _padded(cell: str, width: int, to_right: bool) -> str:
    padding = " " * (width - text_columns(cell))
    return padding + cell if to_right else cell + padding


def _plain(element: ElementTree.Element) -> str:
    """MathML as it would be typed on one line."""
    parts = [_plain(child) for child in element]
    text = element.text or ""
    match element.tag.rpartition("}")[2]:
        case "mfrac":
            return "/".join(map(_bracketed, parts))
        case "msup":
            return f"{parts[0]}^{_bracketed(parts[1])}"
        case "msub":
            return f" log{parts[1]} " if parts[0] == "log" else "".join(parts)
        case "msqrt":
            return f"√({''.join(parts).strip()})"
        case "mroot":
            return f"({parts[0].strip()})^(1/{parts[1]})"
        case "mspace":
            return " "
        case "mo" | "mi" if text in ("=", "≈", "+", "−", "×", "·", "⋅"):
            return f" {text} "
    return text + "".join(parts)


def _bracketed(term: str) -> str:
    return term if re.fullmatch(r"[\w.]+", term) else f"({term.strip()})"
