"""How long work tells how far it has come, and how it is stopped.

A loop calls `report`, or runs through `track`. Whoever waits for it listens, and stops the work
by raising. Each thread has its own listener.

>>> with listening(print):
...     for fold in track(["first", "second"]):
...         report(0.5)
0.0
0.25
0.5
0.75
"""

from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass


@dataclass
class _Meter:
    listener: Callable[[float], object]
    start: float = 0.0  # the part of the whole that the work in hand stands for
    width: float = 1.0


_meter: ContextVar[_Meter | None] = ContextVar("meter", default=None)


@contextmanager
def listening(listener: Callable[[float], object]) -> Iterator[None]:
    """Call `listener` with the share done, from 0 to 1, while the block runs. It may raise."""
    token = _meter.set(_Meter(listener))
    try:
        yield
    finally:
        _meter.reset(token)


def report(share: float) -> None:
    """Say that this share of the work in hand is done."""
    if meter := _meter.get():
        meter.listener(meter.start + meter.width * share)


@contextmanager
def part(start: float, end: float) -> Iterator[None]:
    """What the block reports, from 0 to 1, counts from `start` to `end` of the work in hand."""
    report(start)
    meter = _meter.get() or _Meter(float)
    before = meter.start, meter.width
    meter.start, meter.width = meter.start + meter.width * start, meter.width * (end - start)
    try:
        yield
    finally:
        meter.start, meter.width = before


def track[Item](items: Collection[Item]) -> Iterator[Item]:
    """The items, each as an equal part of the work in hand."""
    for done, item in enumerate(items):
        with part(done / len(items), (done + 1) / len(items)):
            yield item
