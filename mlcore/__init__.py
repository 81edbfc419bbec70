"""The mathematics of k-nearest neighbours and ID3. Every result keeps its working."""

from mlcore.errors import InputError
from mlcore.limits import Limits

__all__ = [
    "InputError",
    "Limits",
]
