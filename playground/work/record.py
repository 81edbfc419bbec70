"""The base of everything in a scene: frozen, checked, and fit for JSON."""

from dataclasses import is_dataclass
from functools import cache, reduce
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, Self, Union, get_args, get_origin, get_type_hints

from pydantic import BaseModel, ConfigDict, Field, ValidationError

from mlcore import InputError

Seed = Annotated[int, Field(ge=0, le=999_999)]


class Record(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid", arbitrary_types_allowed=True)

    @classmethod
    def checked(cls, fields: Any) -> Self:
        try:
            return cls.model_validate(fields)
        except ValidationError as error:
            raise InputError(_first_fault(error)) from None

    def but(self, **changes: Any) -> Self:
        """A copy with some fields changed. A setting goes by its name, wherever it is nested."""
        fields = dict(vars(self))
        for name, value in changes.items():
            match self.setting_paths().get(name):
                case (group, _):
                    held = fields[group]
                    fields[group] = (held if isinstance(held, dict) else vars(held)) | {name: value}
                case _:
                    fields[name] = value
        return self.checked(fields)

    def value_of(self, name: str) -> Any:
        """A field, or a setting wherever it is nested."""
        return reduce(getattr, self.setting_paths().get(name, (name,)), self)

    @classmethod
    @cache
    def setting_paths(cls) -> dict[str, tuple[str, ...]]:
        """Where each setting is: a field that is a number, a switch or a choice, or such a field
        of a record of settings. Free text has a `max_length`, and data has no default."""
        nested: dict[str, tuple[str, ...]] = {}
        direct: dict[str, tuple[str, ...]] = {}
        for name, field in cls.model_fields.items():
            if isinstance(field.default, Record):
                nested |= {inner: (name, inner) for inner in field.default.setting_paths()}
            elif is_dataclass(field.default):
                kinds = get_type_hints(type(field.default))
                plain = [inner for inner in vars(field.default) if _is_plain(kinds[inner])]
                nested |= {inner: (name, inner) for inner in plain}
            elif _is_plain(field.annotation) and not any(
                hasattr(rule, "max_length") for rule in field.metadata
            ):
                direct[name] = (name,)
        return {name: nested[name] for name in nested.keys() - cls.model_fields.keys()} | direct

    @property
    def weight(self) -> int:
        """About how many bytes of data this holds."""
        return sum(part.weight for part in vars(self).values() if isinstance(part, Record))


def _is_plain(kind: Any) -> bool:
    if get_origin(kind) is Annotated:
        return _is_plain(get_args(kind)[0])
    if get_origin(kind) in (Union, UnionType):
        return all(map(_is_plain, get_args(kind)))
    return get_origin(kind) is Literal or kind in (bool, int, float, str, NoneType)


def _first_fault(error: ValidationError) -> str:
    fault = error.errors(include_input=False)[0]
    cause = fault.get("ctx", {}).get("error")
    if isinstance(cause, InputError):
        return str(cause)
    steps = [str(step) for step in fault["loc"] if step != "settings"]  # they go by name
    place = ".".join(steps)[:80] or "the scene"
    if fault["type"] == "extra_forbidden":
        return f"There is no setting called {place}."
    return f"The value of {place} cannot be used. {fault['msg']}."
