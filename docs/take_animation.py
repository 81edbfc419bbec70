"""Records the README's animation from the running app: `make pictures`."""

import io
from collections.abc import Iterator
from pathlib import Path

import numpy as np
from PIL import Image
from playwright.sync_api import Page

from benchmarks.harness import Server, chromium
from tests.browser import actions as user

FILE = Path(__file__).parent / "pictures" / "tour.gif"
WINDOW, SIZE = {"width": 1366, "height": 768}, (1024, 576)
TRAVEL_FRAMES = 9

# The dots wait to be moved along frame by frame, so that a slow machine records the same film.
HOLD_DOTS = """
const animate = Element.prototype.animate;
Element.prototype.animate = function (...settings) {
  const journey = animate.apply(this, settings);
  if (this.closest(".tree")) journey.pause();
  return journey;
};
window.travel = (share) => {
  const journeys = document.getAnimations().filter(({ playState }) => playState === "paused");
  const end = Math.max(0, ...journeys.map(({ effect }) => effect.getComputedTiming().endTime));
  for (const journey of journeys) share < 1 ? (journey.currentTime = share * end) : journey.finish();
  return journeys.length;
};
"""  # noqa: E501

Frames = Iterator[int]  # at each frame, how many milliseconds it is shown for


def on_the_plane(page: Page) -> Frames:
    user.has_points(page, 200)
    yield 900
    for n, place in enumerate([(8.6, 8.2), (9.3, 7.2), (9.9, 8.4), (10.2, 7.0)]):
        user.click(page, *place)
        user.has_points(page, 201 + n)
        yield 350
    page.mouse.move(*user.pixel(page, 5, 5))
    page.mouse.down()
    for place in np.linspace((5, 5), (8.3, 6.3), 12):
        page.mouse.move(*user.pixel(page, *place))
        yield 110
    page.mouse.up()
    yield 1100


def on_the_tree(page: Page) -> Frames:
    user.go_to(page, "ID3 tree")
    user.press(page, "First")
    user.says(page, "tree", "The start")
    page.evaluate("travel(1)")
    yield 1000
    for step in range(1, 9):
        user.press(page, "Next")
        user.says(page, "tree", f"Step {step} of")
        user.settle(page)
        for frame in range(TRAVEL_FRAMES if page.evaluate("travel(0)") else 0):
            page.evaluate(f"travel({frame / TRAVEL_FRAMES})")
            yield 80
        page.evaluate("travel(1)")
        yield 2000 if step == 8 else 600


def main() -> None:
    frames, durations = [], []
    with Server() as server, chromium() as browser:
        page = browser.new_page(viewport=WINDOW)
        page.add_init_script(user.WATCH_LINE + HOLD_DOTS)
        page.goto(server.url)
        for scene in (on_the_plane, on_the_tree):
            for duration in scene(page):
                user.settle(page)
                picture = Image.open(io.BytesIO(page.screenshot())).convert("RGB")
                frames.append(picture.resize(SIZE, Image.Resampling.LANCZOS))
                durations.append(duration)
    # With one palette, a frame stores only what has changed.
    palette = Image.fromarray(np.vstack(frames[::8])).quantize(255)
    first, *rest = (frame.quantize(palette=palette, dither=Image.Dither.NONE) for frame in frames)
    first.save(FILE, save_all=True, append_images=rest, duration=durations, loop=0, optimize=True)


if __name__ == "__main__":
    main()
