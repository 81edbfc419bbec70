"""How long the others wait while one visitor works at the upload limit."""

import asyncio
from collections.abc import Callable

from benchmarks.classroom import tables
from benchmarks.classroom.lesson import Lesson, seated, teach
from benchmarks.classroom.students import MIXED, Drawer, Stepper
from benchmarks.harness import Server
from benchmarks.measure import Result

OTHERS = MIXED * 5
COLUMNS = 20
QUIET_SECONDS = 8
CLICKS_AFTER_UPLOAD = 3
FROZEN = 2.0  # seconds

WORK: dict[str, tuple[type[Drawer | Stepper], Callable[[int, int], bytes], int]] = {
    "grows a tree on 500,000 x 20 categories": (Stepper, tables.categories, 500_000),
    "grows a tree on 500,000 x 20 numbers": (Stepper, tables.numbers, 500_000),
    "shades the plane for 20,000 x 20 numbers": (Drawer, tables.numbers, 20_000),
}


def run() -> list[Result]:
    results = []
    for doing, (kind, draw, rows) in WORK.items():
        with Server() as server:
            quiet, busy = asyncio.run(_lessons(server, kind, draw(rows, COLUMNS)))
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


async def _lessons(
    server: Server, kind: type[Drawer | Stepper], table: bytes
) -> tuple[Lesson, Lesson]:
    async with seated(server, [kind]) as [visitor], seated(server, OTHERS) as others:
        quiet = await teach(server, others, asyncio.sleep(QUIET_SECONDS))
        return quiet, await teach(server, others, _work(visitor, table))


async def _work(visitor: Drawer | Stepper, table: bytes) -> None:
    await visitor.upload(table)
    for _ in range(CLICKS_AFTER_UPLOAD):
        await visitor.look_further()
