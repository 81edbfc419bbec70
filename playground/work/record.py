"""The base of everything in a scene: frozen, checked, and fit for JSON."""

from typing import Annotated, Any, Self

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
        """A copy with some fields changed."""
        return self.checked(vars(self) | changes)

    @property
    def weight(self) -> int:
        """About how many bytes of data this holds."""
        return sum(part.weight for part in vars(self).values() if isinstance(part, Record))


def _first_fault(error: ValidationError) -> str:
    fault = error.errors(include_input=False)[0]
    cause = fault.get("ctx", {}).get("error")
    if isinstance(cause, InputError):
        return str(cause)
    place = ".".join(str(step) for step in fault["loc"])[:80] or "the scene"
    if fault["type"] == "extra_forbidden":
        return f"There is no setting called {place}."
    return f"The value of {place} cannot be used. {fault['msg']}."
