import asyncio
from concurrent.futures import ThreadPoolExecutor

from benchmarks.classroom.lesson import seated
from benchmarks.classroom.students import Drawer, Stepper
from benchmarks.harness import Server


def test_simulated_students_still_speak_the_pages_language():
    async def short_lesson(server):
        async with seated(server, [Drawer, Stepper]) as (drawer, stepper):
            await drawer.click()
            await stepper.upload(b"Sky,Sail\nsun,yes\nrain,no\n")
            await stepper.look_further()
            await stepper.look_further()
            return drawer.message("plane")["body"], stepper.message("tree")["body"]

    with Server() as server, ThreadPoolExecutor(1) as thread:
        # Playwright may be running an event loop of its own in this thread.
        plane, tree = thread.submit(asyncio.run, short_lesson(server)).result()
    assert (plane["points"], tree["stepper"]["status"]) == (202, "Step 1 of 3")
