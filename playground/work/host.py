"""How a host lowers the limits: PLAYGROUND_LIMITS, such as `class,rows=20000`."""

import math
import os
from dataclasses import asdict

from mlcore import InputError, Limits

SETTING = "PLAYGROUND_LIMITS"
# What the word `class` stands for. Later entries override earlier ones.
FOR_A_CLASS = "megabytes=5,rows=50000,cells=1000000,points=5000,seconds=5"
UPLOAD_MB = 10**6  # bytes, as Streamlit's upload box counts them everywhere but on Windows


def host_limits() -> Limits:
    """The design's limits, lowered where the host asks."""
    limits, most = asdict(Limits()), asdict(Limits())
    entries = os.environ.get(SETTING, "").replace(" ", "").replace("class", FOR_A_CLASS)
    for entry in filter(None, entries.split(",")):
        name, _, value = entry.partition("=")
        if name not in limits or not value.isdecimal() or not 0 < int(value) <= most[name]:
            highest = ",".join(f"{name}={value}" for name, value in most.items())
            raise InputError(f"{SETTING} cannot use “{entry}”. It can lower any of {highest}.")
        limits[name] = int(value)
    return Limits(**limits)


def upload_size(n_bytes: int) -> str:
    """Rounded up, so that a file just over the limit does not seem to be at it."""
    return f"{math.ceil(10 * n_bytes / UPLOAD_MB) / 10:,.1f} MB"
