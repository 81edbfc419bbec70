"""What every benchmark reports, and how it is timed."""

import time
from collections.abc import Callable
from dataclasses import dataclass


@dataclass(frozen=True)
class Result:
    work: str
    peer: str
    target: str
    measured: str
    met: bool


def cpu_seconds(work: Callable[[], object], repeats: int = 3) -> float:
    """The least processor time of a few runs, which other load on the machine disturbs least."""
    times = []
    for _ in range(repeats):
        start = time.process_time()
        work()
        times.append(time.process_time() - start)
    return min(times)
