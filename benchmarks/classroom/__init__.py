"""A class on one small server. A lost click or an error on a page ends the benchmark."""

from benchmarks.classroom import capacity, heavy, memory
from benchmarks.measure import Result


def run() -> list[Result]:
    return [*capacity.run(), *memory.run(), *heavy.run()]
