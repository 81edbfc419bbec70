"""How long the others wait while one visitor works at the upload limit."""

import asyncio
from collections.abc import Callable

from benchmarks.classroom import tables
from benchmarks.classroom.lesson import Lesson, seated, teach
from benchmarks.classroom.students import MIXED, Stepper
from benchmarks.harness import Server
from benchmarks.measure import Result

OTHERS = MIXED * 5
COLUMNS = 20
QUIET_SECONDS = 8
CLICKS_AFTER_UPLOAD = 3
FROZEN = 2.0  # seconds

WORK: dict[str, tuple[Callable[[int, int], bytes], int]] = {
    "grows a tree on 500,000 x 20 categories": (tables.categories, 500_000),
    "grows a tree on 500,000 x 20 numbers": (tables.numbers, 500_000),
}


def run() -> list[Result]:
    results = []
    for doing, (draw, rows) in WORK.items():
        with Server() as server:
            quiet, busy = asyncio.run(_lessons(server, draw(rows, COLUMNS)))
        results.append(
            Result(
                f"{len(OTHERS)} students' wait (95%) while one visitor {doing}",
                "without that visitor",
                f"under {FROZEN:.0f} s",
                f"{busy.wait_95 / quiet.wait_95:.1f}x ({busy.wait_95:.2f} s, longest "
                f"{max(busy.waits):.2f} s; for {busy.seconds:.0f} s, "
                f"in {busy.peak_megabytes:.0f} MB)",
                busy.wait_95 < FROZEN,
            )
        )
    return results


async def _lessons(server: Server, table: bytes) -> tuple[Lesson, Lesson]:
    async with seated(server, [Stepper]) as [visitor], seated(server, OTHERS) as others:
        quiet = await teach(server, others, asyncio.sleep(QUIET_SECONDS))
        return quiet, await teach(server, others, _work(visitor, table))


async def _work(visitor: Stepper, table: bytes) -> None:
    await visitor.upload(table)
    for _ in range(CLICKS_AFTER_UPLOAD):
        await visitor.look_further()
