"""A textbook's functions as HTML, with some lines lit."""

import inspect
from collections.abc import Callable, Sequence
from functools import cache
from typing import Any

from pygments import highlight
from pygments.formatters.html import HtmlFormatter
from pygments.lexers.python import PythonLexer


def code_html(functions: Sequence[Callable[..., Any]], lit: Sequence[str]) -> str:
    """The lines that hold any of the pieces of text in `lit` are marked."""
    lines = [line for function in functions for line in (*_lines(function), ("", ""))][:-1]
    if missing := [piece for piece in lit if not any(piece in source for source, _ in lines)]:
        raise LookupError(f"The textbook has no line with {missing}.")
    listing = "".join(
        f"<mark>{markup}</mark>"
        if any(piece in source for piece in lit)
        else f"<div>{markup}</div>"
        for source, markup in lines
    )
    return f'<pre class="code" tabindex="0" role="group" aria-label="The code">{listing}</pre>'


@cache
def _lines(function: Callable[..., Any]) -> list[tuple[str, str]]:
    source = inspect.getsource(function)
    markup = highlight(source, PythonLexer(), HtmlFormatter(nowrap=True))
    return list(zip(source.splitlines(), markup.splitlines(), strict=True))
