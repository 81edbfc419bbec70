"""Checks of single settings, each with a message that says what is allowed."""

from collections.abc import Collection
from numbers import Integral
from typing import Any

from mlcore.errors import InputError


def whole_number(value: Any, name: str, least: int = 1, most: int | None = None) -> int:
    if isinstance(value, Integral) and int(value) >= least and (most is None or int(value) <= most):
        return int(value)
    allowed = f", {least:,} or more" if most is None else f" from {least:,} to {most:,}"
    raise InputError(f"{name} must be a whole number{allowed}, not {value!r}.")


def one_of(value: Any, name: str, choices: Collection[str]) -> str:
    if isinstance(value, str) and value in choices:
        return value
    raise InputError(f"{name} must be one of {', '.join(choices)}, not {value!r}.")
