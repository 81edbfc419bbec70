"""How a host lowers the limits: PLAYGROUND_LIMITS, such as `megabytes=5,rows=20000`."""

import os
from dataclasses import asdict

from mlcore import InputError, Limits

SETTING = "PLAYGROUND_LIMITS"


def host_limits() -> Limits:
    """The design's limits, lowered where the host asks."""
    limits = asdict(Limits())
    for entry in filter(None, os.environ.get(SETTING, "").replace(" ", "").split(",")):
        name, _, value = entry.partition("=")
        if name not in limits or not value.isdecimal() or not 0 < int(value) <= limits[name]:
            most = ",".join(f"{name}={value}" for name, value in asdict(Limits()).items())
            raise InputError(f"{SETTING} cannot use “{entry}”. It can lower any of {most}.")
        limits[name] = int(value)
    return Limits(**limits)
