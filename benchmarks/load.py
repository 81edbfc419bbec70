"""From an address to the drawn plane, over a classroom's line, beside the usual app."""

from pathlib import Path
from statistics import median
from typing import NamedTuple

from playwright.sync_api import Browser, Page

from benchmarks.clicks import OURS, PEER, THEIRS, USUAL_APP
from benchmarks.harness import ROOT, Server, chromium
from benchmarks.measure import Result

VISITS = 5
BYTES_A_SECOND = 20e6 / 8
LINE = {
    "offline": False,
    "latency": 40,
    "downloadThroughput": BYTES_A_SECOND,
    "uploadThroughput": BYTES_A_SECOND,
}
FETCHED = """[...performance.getEntriesByType("navigation"), ...performance.getEntriesByType("resource")]
  .map((entry) => [entry.name, entry.transferSize])"""  # noqa: E501


class Load(NamedTuple):
    seconds: float
    megabytes: float


def load(page: Page, server: Server, drawn: str) -> tuple[float, list[tuple[str, int]]]:
    """The seconds until the picture is there, and each address fetched, with its bytes."""
    page.goto(server.url, wait_until="commit")
    at = page.wait_for_function(f"({drawn}) && performance.now()", timeout=120_000)
    return at.json_value() / 1000, page.evaluate(FETCHED)


def _loads(browser: Browser, script: Path, drawn: str) -> list[Load]:
    """The median first visit and second visit, to a server that has had a visitor."""
    first: list[Load] = []
    second: list[Load] = []
    with Server(script) as server:
        for _ in range(1 + VISITS):
            page = browser.new_page(viewport={"width": 1366, "height": 768})
            network = page.context.new_cdp_session(page)
            network.send("Network.enable")
            network.send("Network.emulateNetworkConditions", LINE)
            for loads in (first, second):
                seconds, fetched = load(page, server, drawn)
                loads.append(Load(seconds, sum(size for _, size in fetched) / 1e6))
                page.wait_for_timeout(500)
                page.goto("about:blank")
            page.close()
    return [Load(*map(median, zip(*loads[1:], strict=True))) for loads in (first, second)]


def run() -> list[Result]:
    with chromium() as browser:
        their_first, their_second = _loads(browser, USUAL_APP, THEIRS)
        first, second = _loads(browser, ROOT / "app.py", OURS)
    return [
        Result(
            "Empty cache to a drawn plane",
            PEER,
            "2x sooner",
            _compared(first, their_first),
            their_first.seconds >= 2 * first.seconds,
        ),
        Result(
            "A second visit",
            PEER,
            "no slower, under 0.1 MB",
            _compared(second, their_second),
            second.seconds <= their_second.seconds and second.megabytes < 0.1,
        ),
    ]


def _compared(ours: Load, theirs: Load) -> str:
    each = (f"{load.seconds:.1f} s and {load.megabytes:.2f} MB" for load in (ours, theirs))
    return f"{theirs.seconds / ours.seconds:.1f}x ({', against '.join(each)})"
