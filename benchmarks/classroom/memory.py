"""Whether memory stays flat over thousands of clicks, and comes back when visitors leave."""

import asyncio
from collections.abc import Sequence

from benchmarks.classroom import tables
from benchmarks.classroom.lesson import megabytes, seated
from benchmarks.classroom.students import Mover, Stepper, Student
from benchmarks.harness import Server
from benchmarks.measure import Result

ROLL = [Mover, Mover, Mover, Stepper] * 2
FIRST_CLICKS = 800  # enough to fill every undo history
MORE_CLICKS = 2400
UPLOADERS = 6
LATER_VISITS = 25  # a little over a minute
FLAT = 1.1
# Streamlit keeps a departed visitor's session for two minutes, in case they return.
FORGET_SOON = {"STREAMLIT_SERVER_DISCONNECTED_SESSION_TTL": "1"}


def run() -> list[Result]:
    with Server(environment=FORGET_SOON) as server:
        return [asyncio.run(_over_clicks(server)), asyncio.run(_after_leaving(server))]


async def _over_clicks(server: Server) -> Result:
    async with seated(server, ROLL) as students:
        await _hurry(students, FIRST_CLICKS)
        before = megabytes(server)
        await _hurry(students, MORE_CLICKS)
        after = megabytes(server)
    return Result(
        f"Memory after {MORE_CLICKS:,} more clicks",
        f"after the first {FIRST_CLICKS:,}",
        f"at most {FLAT}x",
        f"{after / before:.2f}x ({after:.0f} MB against {before:.0f} MB)",
        after <= FLAT * before,
    )


async def _after_leaving(server: Server) -> Result:
    before = megabytes(server)
    async with seated(server, [Stepper] * UPLOADERS) as students:
        for student in students:
            await student.upload(tables.categories(rows=100_000, columns=20))
        during = megabytes(server)
    # Streamlit drops expired sessions only when another visitor comes or goes.
    for _ in range(LATER_VISITS):
        await asyncio.sleep(2)
        async with seated(server, [Mover]) as students:
            await _hurry(students, 20)
        after = megabytes(server)
        if (returned := (during - after) / (during - before)) >= 0.5:
            break
    return Result(
        f"Memory given back when {UPLOADERS} visitors with large tables leave",
        "what they took",
        "at least half",
        f"{returned:.0%} ({before:.0f} MB, then {during:.0f} MB, then {after:.0f} MB)",
        returned >= 0.5,
    )


async def _hurry(students: Sequence[Student], clicks: int) -> None:
    async def without_pause(student: Student) -> None:
        for _ in range(clicks // len(students)):
            await student.click()

    await asyncio.gather(*map(without_pause, students))
