"""The parameters of a short link. Every setting of a scene is one, under its own name."""

from collections.abc import Collection, Mapping

from mlcore import InputError
from playground.work.record import Record

Parameters = Mapping[str, str]


def with_parameters[R: Record](record: R, given: Parameters) -> R:
    known = record.setting_paths()
    return record.but(**{name: value.lower() for name, value in given.items() if name in known})


def sample_name(given: Parameters, known: Collection[str], otherwise: str) -> str:
    name = given.get("sample", otherwise).lower()
    if name not in known:
        raise InputError(f"There is no sample called {name[:40]}. Try one of {', '.join(known)}.")
    return name
