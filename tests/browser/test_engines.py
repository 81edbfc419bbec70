"""The main jobs in Safari's engine and in Firefox. The other tests run in Chromium."""

import os
import random

import pytest

from tests.browser.engines import ENGINES, engine

PLANE = "document.querySelector('[data-testid=plane]')?.dataset"


@pytest.fixture(params=ENGINES)
def other(request):
    if missing := ENGINES[request.param].missing():
        give_up = pytest.fail if os.environ.get("EVERY_BROWSER") else pytest.skip
        give_up(f"{request.param} was not tested: {' and '.join(missing)} could not be found.")
    with engine(request.param) as browser:
        yield browser


def pixel(browser, x, y):
    x0, x1, y0, y1 = map(float, browser.until(f"{PLANE}?.view").split())
    box = browser.box("[data-testid=plane]")
    across, down = (x - x0) / (x1 - x0), (y1 - y) / (y1 - y0)
    return box["x"] + across * box["width"], box["y"] + down * box["height"]


def test_click_drag_upload_step_and_reload(other, server, tmp_path):
    other.open(f"{server.url}/?sample=four-points")
    other.box("[data-testid=answer]", "Q1 is A")
    other.stroke(pixel(other, 0.1, 0.9))
    other.until(f"{PLANE}?.points == 5")
    other.stroke(*(pixel(other, at, at) for at in (0.7, 0.5, 0.3, 0.1)))
    other.box("[data-testid=answer]", "Q1 is B")

    other.press("ID3 tree", "a")
    other.box("[data-testid=node]", "Split on Outlook")
    table = tmp_path / "sailing.csv"
    # Large enough, and random enough, for the tab to need IndexedDB.
    dice = random.Random(0)
    rows = [f"{dice.randbytes(200).hex()},{sky}" for sky in ["sunny,yes", "rainy,no"] * 1500]
    table.write_text("\n".join(["Name,Sky,Sail", *rows]))
    other.choose_file(".st-key-table input[type=file]", table)
    other.box("[data-testid=node]", "Split on Sky")
    other.settle()
    for _ in range(2):
        other.press("Next", "[data-testid=tree] button")
    other.box("[data-testid=tree]", "Step 1 of 3")

    other.reload()
    other.box("[data-testid=tree]", "Step 1 of 3")
    other.press("Nearest neighbours", "a")
    other.until(f"{PLANE}?.points == 5")
    other.box("[data-testid=answer]", "Q1 is B")


def test_typing_in_the_grid(other, server):
    other.open(f"{server.url}/?sample=four-points&panel=points")
    other.until(f"{PLANE}?.points == 4")
    other.settle()
    other.press("", "[data-row='1'][data-column='0']")
    other.type("half\n")
    other.box(".editor .stray", "half")
    other.press("+ Row")
    other.type("0.5\n0,25\nb\n0.2\n0.9\nb\n")
    other.until(f"{PLANE}?.points == 5")
    other.box("[data-row='5'][data-column='2']", "B")
