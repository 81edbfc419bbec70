"""How many students a server holds, with 95% of clicks answered within half a second."""

import asyncio
import shutil
from collections.abc import Callable
from functools import partial

from benchmarks.classroom.cluster import Cluster
from benchmarks.classroom.files import fetch, files_of
from benchmarks.classroom.lesson import Lesson, Roll, arrive, seated
from benchmarks.classroom.students import MIXED, UsualDrawer
from benchmarks.clicks import OURS, THEIRS, USUAL_APP
from benchmarks.harness import Server
from benchmarks.measure import Result

SECONDS = 15
MOST_LESSONS = 5
MOST_STUDENTS = 320
CLOSE_ENOUGH = 1.13


def run() -> list[Result]:
    usual = largest(partial(Server, USUAL_APP), [UsualDrawer], THEIRS, first=8)
    one = largest(Server, MIXED, OURS, first=100)
    results = [
        Result(
            "Students held by one process",
            "the usual app",
            "12x, at least 100",
            _compared(one, usual),
            one.students >= max(12 * usual.students, 100),
        )
    ]
    replicas = "Students held by two replicas behind Caddy"
    if not shutil.which("caddy"):
        return [
            *results,
            Result(replicas, "one process", "", "skipped: Caddy is not installed", False),
        ]
    two = largest(Cluster, MIXED, OURS, first=round(one.students * 1.3))
    more = two.students > one.students
    return [*results, Result(replicas, "one process", "more", _compared(two, one), more)]


def largest(server: Callable[[], Server], kinds: Roll, drawn: str, first: int) -> Lesson:
    """The largest class that was held, in a search between sizes that were and were not."""
    with server() as fresh:
        files = files_of(fresh, drawn)
    best, too_many, size = None, None, first
    for _ in range(MOST_LESSONS):
        with server() as fresh:
            roll = [kinds[n % len(kinds)] for n in range(size)]
            lesson = asyncio.run(_lesson(fresh, roll, files))
        if lesson.held:
            best = lesson
        else:
            too_many = size
        enough = best.students if best else 0
        size = (enough + too_many) // 2 if too_many else min(round(size * 1.5), MOST_STUDENTS)
        if size == enough or (too_many and too_many <= enough * CLOSE_ENOUGH):
            break
    if best is None:
        raise RuntimeError(f"Not even {too_many} students were held. Is the machine busy?")
    return best


async def _lesson(server: Server, roll: Roll, files: list[str]) -> Lesson:
    # The teacher has opened each page before the class comes.
    await fetch(server, files)
    async with seated(server, list(dict.fromkeys(roll))):
        return await arrive(server, roll, files, SECONDS)


def _compared(ours: Lesson, peer: Lesson) -> str:
    sizes = (f"{lesson.students} in {lesson.peak_megabytes:.0f} MB" for lesson in (ours, peer))
    return f"{ours.students / peer.students:.1f}x ({' against '.join(sizes)})"
