"""What one careless visitor can cost a server that has a class's limits and capped memory.

Each table is uploaded to both labs, and then every panel is opened and every file downloaded.
"""

import asyncio
from collections.abc import Awaitable, Callable, Iterator
from pathlib import Path
from typing import get_args

import numpy as np
import pandas as pd
import psutil
from streamlit.proto.WidgetStates_pb2 import WidgetState

from benchmarks.classroom import tables
from benchmarks.classroom.students import PlaygroundStudent
from benchmarks.classroom.tab import open_tab
from benchmarks.harness import Server
from benchmarks.measure import Result
from deploy.__main__ import THRIFTY
from playground.id3 import scene as id3
from playground.knn import scene as knn
from playground.work.host import SETTING

MOST_MEGABYTES, MOST_SECONDS = 700, 5
rng = np.random.default_rng()


def _csv(**columns: object) -> bytes:
    return pd.DataFrame(columns).to_csv(index=False).encode()


def _many_values(values: int, rows: int) -> bytes:
    a, b = (np.char.add("v", (rng.permutation(rows) % values).astype(str)) for _ in "ab")
    return _csv(a=a, b=b, outcome=rng.choice(["yes", "no"], rows))


def _far_value() -> bytes:
    x, y = rng.random((2, 2000)).round(4)
    return _csv(x=np.append(x[1:], 999_999_999), y=y, outcome=rng.choice(["yes", "no"], 2000))


TABLES: dict[str, Callable[[], bytes]] = {
    "two columns of 1,000 values": lambda: _many_values(1000, 2000),
    "two columns of 2,000 values": lambda: _many_values(2000, 4000),
    "one far value": _far_value,
    "alternating classes": lambda: _csv(x=np.arange(5100) / 10, outcome=["yes", "no"] * 2550),
    "a huge label": lambda: _csv(a=list("pq"), outcome=["x" * 30_000, "y"], count=[25_000] * 2),
    "50,000 x 19 noisy numbers": lambda: tables.numbers(50_000, 19),
    "50,000 x 20 categories": lambda: tables.categories(50_000, 20),
}
TOURS: dict[str, list[dict[str, object]]] = {
    "knn": [
        *({"panel": panel} for panel in get_args(knn.Panel)),
        {"panel": "choose-k", "k": 500},
        {"panel": "test", "test_percent": 30},
        {"panel": "answer", "metric": "gower"},
        {"metric": "hamming"},
    ],
    "id3": [
        *({"panel": panel} for panel in get_args(id3.Panel)),
        {"panel": "tree", "method": "c45"},
        {"panel": "tree", "method": "cart"},
        {"panel": "prune", "pruning": "cost_complexity"},
    ],
}
Cost = tuple[float, str]  # seconds of the processor, and for what


async def _tour(server: Server, page: str, table: bytes) -> list[Cost]:
    process, costs = psutil.Process(server.process.pid), []

    async def timed(what: object, answer: Awaitable[None]) -> None:
        before = sum(process.cpu_times()[:2])
        await answer
        costs.append((sum(process.cpu_times()[:2]) - before, f"{page}, {what}"))

    async with open_tab(server, page.removesuffix("knn")) as tab:
        visitor = PlaygroundStudent(tab)
        await timed("the upload", tab.upload("table", "careless.csv", table))
        for settings in TOURS[page]:
            known = set(tab.elements)
            await timed(settings, visitor.report({"to": page, "type": "set", "settings": settings}))
            for key in [key for key in tab.elements if key.startswith("download")]:
                if key not in known:
                    press = WidgetState(id=tab.elements[key].id, trigger_value=True)
                    await timed(key, tab.rerun(press, fragment=tab.fragments[key]))
    return costs


def measure(draw: Callable[[], bytes]) -> tuple[list[Cost], float]:
    """Each answer's cost, and the most memory that the server ever held."""
    with Server(environment=THRIFTY | {SETTING: "class"}) as server:
        process = psutil.Process(server.process.pid)
        # The cap counts what libraries have reserved and never touch, so that is added to it.
        memory = process.memory_info()
        cap = MOST_MEGABYTES * 10**6 + max(memory.data - memory.rss, 0)
        process.rlimit(psutil.RLIMIT_DATA, (cap, cap))
        table = draw()
        costs = [cost for page in TOURS for cost in asyncio.run(_tour(server, page, table))]
        status = Path(f"/proc/{process.pid}/status").read_text()
    return costs, int(status.split("VmHWM:")[1].split()[0]) * 1024 / 1e6


def run() -> Iterator[Result]:
    for name, draw in TABLES.items():
        costs, megabytes = measure(draw)
        seconds, _ = max(costs)
        yield Result(
            f"A careless visitor: {name}",
            "",
            f"at most {MOST_MEGABYTES} MB and {MOST_SECONDS} s",
            f"{megabytes:.0f} MB, {seconds:.1f} s",
            megabytes <= MOST_MEGABYTES and seconds <= MOST_SECONDS,
        )
