"""The algorithm as a book gives it, beside the stepper."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

from playground.bridge.component import mount
from playground.document.blocks import Grid
from playground.document.code import code_html
from playground.document.render import to_html


def show_code(
    functions: Sequence[Callable[..., Any]], lit: Sequence[str], variables: Mapping[str, str]
) -> None:
    """Lines that hold any text in `lit` are the current ones; their variables stand below."""
    values = [Grid(["Variable", "Value"], list(variables.items()))] if variables else []
    mount("text", "code", code_html(functions, lit) + to_html([*values]))
