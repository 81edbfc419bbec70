"""From a click to the redrawn regions, in Chromium, beside the usual app."""

import random
from pathlib import Path
from statistics import median

import psutil
from playwright.sync_api import Browser, Page

from benchmarks.harness import Server, chromium
from benchmarks.measure import Result

CLICKS, WARM_UP = 20, 3
PEER = "The usual app"
USUAL_APP = Path(__file__).parent / "usual_app.py"

# How each app shows the number of points in its last finished picture.
OURS = "document.querySelector('[data-testid=plane]')?.dataset.points"
THEIRS = "document.querySelector('.js-plotly-plot')?._fullLayout?.meta?.points"

# The clock runs in the page: from the button's release to the first frame with the new picture.
WATCH = """([points, wanted]) => {
  const shown = new Function(`return ${points}`);
  window.took = new Promise((resolve) => {
    addEventListener("pointerup", ({ timeStamp }) => {
      const look = () => shown() == wanted ? resolve(performance.now() - timeStamp) : requestAnimationFrame(look);
      requestAnimationFrame(look);
      setTimeout(resolve, 20000, null);
    }, { capture: true, once: true });
  });
}"""  # noqa: E501


def time_clicks(page: Page, server: Server, points: str, area: str) -> tuple[float, float]:
    """The median wait in ms, and the server's processor time for a click in ms."""
    page.wait_for_function(points, timeout=60_000)
    page.wait_for_timeout(1000)
    box, count = page.locator(area).bounding_box(), int(page.evaluate(points))
    process, waits = psutil.Process(server.process.pid), []
    for click in range(WARM_UP + CLICKS):
        if click == WARM_UP:
            waits, spent = [], sum(process.cpu_times()[:2])
        # Clear of the query in the middle, which a click would select.
        x = box["x"] + box["width"] * random.choice([-1, 1]) * random.uniform(0.1, 0.35)
        y = box["y"] + box["height"] * random.uniform(0.15, 0.85)
        page.mouse.move(x + box["width"] / 2, y)
        page.wait_for_timeout(400)
        page.evaluate(WATCH, [points, count := count + 1])
        page.mouse.down()
        page.mouse.up()
        waits.append(page.evaluate("window.took"))
        assert waits[-1] is not None, "A click was lost."
    page.wait_for_timeout(400)
    spent = sum(process.cpu_times()[:2]) - spent
    page.close()
    return median(waits), 1000 * spent / CLICKS


def _open(browser: Browser, url: str) -> Page:
    page = browser.new_page(viewport={"width": 1366, "height": 768})
    page.goto(url)
    return page


def run() -> list[Result]:
    seed = random.randrange(10**6)
    with chromium() as browser:
        with Server(USUAL_APP) as server:
            page = _open(browser, f"{server.url}/?seed={seed}")
            their_wait, their_cpu = time_clicks(page, server, THEIRS, ".nsewdrag")
        with Server() as server:
            (wait, cpu), (more, _), (most, _) = (
                time_clicks(
                    _open(browser, f"{server.url}/?sample=moons&size={size}&seed={seed}"),
                    server,
                    OURS,
                    "[data-testid=plane]",
                )
                for size in (200, 2000, 20_000 - WARM_UP - CLICKS)
            )
    sooner, less = their_wait / wait, their_cpu / cpu
    at_200 = "A click with 200 points"
    return [
        Result(
            "Click to redrawn regions",
            PEER,
            "5.5x sooner",
            f"{sooner:.1f}x ({wait:.0f} ms against {their_wait:.0f})",
            sooner >= 5.5,
        ),
        Result(
            "Server CPU for one click",
            PEER,
            "4x less",
            f"{less:.1f}x ({cpu:.0f} ms against {their_cpu:.0f})",
            less >= 4,
        ),
        Result(
            "A click with 2,000 points",
            at_200,
            "at most 2x",
            f"{more / wait:.1f}x ({more:.0f} ms)",
            more <= 2 * wait,
        ),
        Result(
            "A click with 20,000 points",
            at_200,
            "under a second",
            f"{most / wait:.1f}x ({most:.0f} ms)",
            most < 1000,
        ),
    ]
