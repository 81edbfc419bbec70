"""How long the page takes to settle after the user does something."""

from collections.abc import Callable
from statistics import median

from playwright.sync_api import Page

REPEATS = 5
QUIET_MS = 450

# From the last input to the last change in the page's content, once the script has ended.
WATCH = """() => {
  window.clock = { input: performance.now(), change: 0 };
  if (window.watching) return;
  for (const type of ["pointerup", "keydown", "change"]) {
    addEventListener(type, () => { clock.input = performance.now(); }, true);
  }
  const isContent = ({ target }) => target.closest?.(".plane, .tree, .chart, [data-testid=stBidiComponentRegular], [data-testid=stCode], .st-key-stage");
  window.watching = new MutationObserver((changes) => {
    if (changes.some(isContent)) clock.change = performance.now();
  });
  watching.observe(document.body, { subtree: true, childList: true, attributeFilter: ["d", "href", "data-applied", "data-focus"] });
}"""  # noqa: E501
SETTLED = """(quiet) => clock.change > clock.input && performance.now() - clock.change > quiet
  && document.querySelector("[data-test-script-state=notRunning]")
  && [clock.change - clock.input]"""


def settle_ms(page: Page, act: Callable[[], object]) -> float:
    page.evaluate(WATCH)
    act()
    settled = page.wait_for_function(SETTLED, arg=QUIET_MS, polling=100, timeout=120_000)
    return settled.json_value()[0]


def usual_ms(
    page: Page, act: Callable[[int], object], back: Callable[[], object] | None = None
) -> float:
    """The median of a few goes. `back` undoes one, and is not timed."""
    times = []
    for go in range(REPEATS):
        times.append(settle_ms(page, lambda go=go: act(go)))
        if back:
            settle_ms(page, back)
    return median(times)
