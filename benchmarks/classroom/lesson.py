"""One lesson: students join a running server and click, while their waits are timed."""

import asyncio
import random
import time
from collections.abc import AsyncIterator, Awaitable, Sequence
from contextlib import AsyncExitStack, asynccontextmanager
from dataclasses import dataclass, replace

import numpy as np
import psutil

from benchmarks.classroom.files import fetch
from benchmarks.classroom.students import Student
from benchmarks.classroom.tab import open_tab
from benchmarks.harness import Server

PAUSE = (1.0, 3.0)  # seconds between one student's clicks
PROMPT = 0.5  # seconds
ARRIVING, LONGEST_OPENING = 10, 5  # seconds

Roll = Sequence[type[Student]]


@dataclass(frozen=True)
class Lesson:
    students: int
    waits: list[float]
    seconds: float
    peak_megabytes: float
    slowest_opening: float = 0

    @property
    def wait_95(self) -> float:
        """The time within which 95% of clicks were answered."""
        return float(np.quantile(self.waits, 0.95))

    @property
    def held(self) -> bool:
        return self.wait_95 <= PROMPT and self.slowest_opening <= LONGEST_OPENING


def megabytes(server: Server) -> float:
    """The resident memory of a server, with any replicas and proxy."""
    process = psutil.Process(server.process.pid)
    return sum(p.memory_info().rss for p in [process, *process.children(recursive=True)]) / 1e6


@asynccontextmanager
async def seated[S: Student](server: Server, roll: Sequence[type[S]]) -> AsyncIterator[list[S]]:
    """Students with their page open, and one untimed click made."""
    async with AsyncExitStack() as tabs:

        async def join(kind: type[S]) -> S:
            student = kind(await tabs.enter_async_context(open_tab(server, kind.page)))
            await student.click()
            return student

        yield await asyncio.gather(*map(join, roll))


async def teach(server: Server, students: Sequence[Student], meanwhile: Awaitable[None]) -> Lesson:
    """The students click for as long as `meanwhile` takes."""
    lasting = asyncio.ensure_future(meanwhile)
    return await _watch(server, [_click_during(student, lasting) for student in students], lasting)


async def arrive(server: Server, roll: Roll, files: list[str], seconds: float) -> Lesson:
    """All come within ten seconds, fetch the files, and click from then on."""
    lasting = asyncio.ensure_future(asyncio.sleep(ARRIVING + seconds))

    async def attend(kind: type[Student]) -> list[float]:
        await asyncio.sleep(random.uniform(0, ARRIVING))
        start = time.monotonic()
        await fetch(server, files)
        async with open_tab(server, kind.page) as tab:
            openings.append(time.monotonic() - start)
            return await _click_during(kind(tab), lasting)

    openings: list[float] = []
    lesson = await _watch(server, [attend(kind) for kind in roll], lasting)
    return replace(lesson, slowest_opening=max(openings))


async def _watch(
    server: Server, students: Sequence[Awaitable[list[float]]], lasting: Awaitable[None]
) -> Lesson:
    start, peak = time.monotonic(), megabytes(server)
    clicking = asyncio.gather(*students)
    while not clicking.done():
        await asyncio.wait([clicking], timeout=0.2)
        peak = max(peak, megabytes(server))
    waits = [wait for own in await clicking for wait in own]
    await lasting
    return Lesson(len(students), waits, time.monotonic() - start, peak)


async def _click_during(student: Student, lasting: asyncio.Future[None]) -> list[float]:
    """A wait runs from when the click was due, so a stalled server cannot hide the next one."""
    waits: list[float] = []
    due = time.monotonic() + random.uniform(0, sum(PAUSE) / 2)
    while True:
        await asyncio.wait([lasting], timeout=max(due - time.monotonic(), 0))
        if lasting.done():
            return waits
        await student.click()
        waits.append(time.monotonic() - due)
        due += random.uniform(*PAUSE)
