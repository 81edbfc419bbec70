"""How many students a server holds, with 95% of clicks answered within half a second."""

import asyncio
from collections.abc import Callable
from functools import partial

from benchmarks.classroom.cluster import Cluster
from benchmarks.classroom.lesson import Lesson, Roll, seated, teach
from benchmarks.classroom.students import MIXED, UsualDrawer
from benchmarks.harness import ROOT, Server
from benchmarks.measure import Result

SECONDS = 15
MOST_LESSONS = 5
MOST_STUDENTS = 320
CLOSE_ENOUGH = 1.13


def run() -> list[Result]:
    usual = largest(partial(Server, ROOT / "benchmarks" / "usual_app.py"), [UsualDrawer], first=12)
    one = largest(Server, MIXED, first=64)
    two = largest(Cluster, MIXED, first=round(one.students * 1.5))
    return [
        Result(
            "Students held by one process",
            "the usual app",
            "4x, at least 40, under 1 GB",
            _compared(one, usual),
            one.students >= max(4 * usual.students, 40) and one.peak_megabytes < 1000,
        ),
        Result(
            "Students held by two replicas behind Caddy",
            "one process",
            "more",
            _compared(two, one),
            two.students > one.students,
        ),
    ]


def largest(server: Callable[[], Server], kinds: Roll, first: int) -> Lesson:
    """The largest class that was held, in a search between sizes that were and were not."""
    best, too_many, size = None, None, first
    for _ in range(MOST_LESSONS):
        with server() as fresh:
            lesson = asyncio.run(_lesson(fresh, [kinds[n % len(kinds)] for n in range(size)]))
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


async def _lesson(server: Server, roll: Roll) -> Lesson:
    async with seated(server, roll) as students:
        return await teach(server, students, asyncio.sleep(SECONDS))


def _compared(ours: Lesson, peer: Lesson) -> str:
    sizes = (f"{lesson.students} in {lesson.peak_megabytes:.0f} MB" for lesson in (ours, peer))
    return f"{ours.students / peer.students:.1f}x ({' against '.join(sizes)})"
