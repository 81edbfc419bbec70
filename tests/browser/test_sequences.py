"""Random sequences of all that can happen to a tab, against a model of what its user has made.

For a longer run: SEQUENCES=40 pytest tests/browser/test_sequences.py
"""

import os
import random
import re
import time
from dataclasses import dataclass, replace

import pytest
from playwright.sync_api import expect

from benchmarks.harness import Server
from tests.browser import actions as user
from tests.browser.line import Line

SESSION_SECONDS = 1
DELAYS = (0, 0.15)
TITLES = {"knn": "Nearest neighbours", "id3": "ID3 tree", "compare": "Compare"}
# Each sequence holds all of these, in an order of its own.
MOVES = {
    **{"click": 6, "undo": 1, "control": 3, "upload": 1, "step": 2, "page": 2},
    **{"link": 2, "back": 2, "bring_back": 1, "reload": 2, "blip": 1, "expiry": 1, "restart": 1},
}


@dataclass(frozen=True)
class Plane:
    points: int
    k: int
    own: bool = False
    link: bool = False  # whether it is exactly as a link made it


class Student:
    """Does one thing after another, and waits only where a person would have to."""

    def __init__(self, page, line, dice):
        self.page, self.line, self.dice = page, line, dice
        self.plane, self.covered = Plane(points=0, k=3, link=True), []
        self.rows, self.steps = "PlayTennis", 0
        self.clicks = self.links = 0
        self.control_is_out = False

    @property
    def at(self):
        return re.search(r":\d+/(\w*)", self.page.url)[1] or "knn"

    def go(self, to):
        if self.at != to:
            self.let_controls_arrive()
            user.go_to(self.page, TITLES[to])
            self.page.wait_for_url(lambda _: self.at == to)
        self.page.get_by_test_id({"knn": "answer", "id3": "tree"}.get(to, "tree-plane")).or_(
            self.page.get_by_text("Click on the plane")
        ).first.wait_for()

    def let_controls_arrive(self):
        """Only a picture's events are queued in the tab. A control's go straight to the server."""
        if self.control_is_out:
            user.settle(self.page)
        self.control_is_out = False

    def click(self):
        self.go("knn")
        box = user.plane(self.page).bounding_box()
        across, down = divmod(self.clicks, 4)
        self.page.mouse.click(box["x"] + 20 + 25 * across, box["y"] + 90 + 25 * down)
        self.clicks += 1
        self.plane = replace(self.plane, points=self.plane.points + 1, own=True, link=False)

    def undo(self):
        self.click()
        before = self.plane
        self.click()
        user.press(self.page, "Undo")
        self.plane = before

    def control(self):
        self.go("knn")
        self.page.get_by_role("slider", name="Neighbours").press("ArrowRight")
        self.plane = replace(self.plane, k=self.plane.k + 1, link=False)
        self.control_is_out = True

    def upload(self):
        self.go("id3")
        self.rows, self.steps = "Sail", 0
        user.upload(self.page, "Sky,Sail\nsun,yes\nrain,no\nfog,no\nsun,yes\n")
        user.says(self.page, "node", "Split on Sky")
        user.settle(self.page)

    def step(self):
        self.go("id3")
        user.press(self.page, "Next")
        self.steps += 1

    def link(self):
        self.let_controls_arrive()
        self.links += 1
        self.page.goto(f"{self.line.url}/?sample=four-points&k={10 + self.links}")
        self.cover(Plane(points=4, k=10 + self.links, link=True))
        user.settle(self.page)

    def cover(self, plane):
        self.covered += [self.plane] * self.plane.own
        self.plane = plane

    def back(self):
        self.let_controls_arrive()
        earlier = self.page.evaluate("navigation.entries()[navigation.currentEntry.index - 1]?.url")
        if earlier:
            self.page.go_back()
            # Nothing is lost by opening a link again over another that was not touched.
            if self.plane.link and (k := re.search(r"k=(\d+)", earlier)):
                self.plane = Plane(points=4 * ("four" in earlier), k=int(k[1]), link=True)
            user.settle(self.page)

    def bring_back(self):
        if self.covered:
            self.go("knn")
            user.settle(self.page)
            self.page.get_by_role("button", name="Share or save").click()
            self.page.get_by_role("button", name="Bring back").first.click()
            self.cover(self.covered.pop())
            user.settle(self.page)
            self.page.keyboard.press("Escape")
            user.settle(self.page)

    def reload(self):
        self.let_controls_arrive()
        self.page.reload()
        if self.dice.random() < 0.3:
            self.page.reload()

    def blip(self, meanwhile=lambda: None):
        self.go(self.dice.choice(["knn", "knn", "id3"]))
        self.let_controls_arrive()
        act = self.click if self.at == "knn" else self.step
        if self.dice.random() < 0.5:
            act()
        self.line.cut()
        expect(self.page.get_by_text("The connection is down")).to_be_visible()
        act()
        meanwhile()
        self.line.mend()
        user.reconnects(self.page)

    def expiry(self):
        self.blip(lambda: time.sleep(SESSION_SECONDS + 0.5))

    def restart(self):
        self.blip(lambda: (self.line.server.stop(), self.line.server.start()))

    def agrees(self):
        self.go("knn")
        user.settle(self.page)
        user.has_points(self.page, self.plane.points)
        expect(self.page.get_by_role("slider", name="Neighbours")).to_have_value(str(self.plane.k))
        self.page.get_by_role("button", name="Share or save").click()
        user.settle(self.page)
        expect(self.page.get_by_role("button", name="Bring back")).to_have_count(len(self.covered))
        self.page.keyboard.press("Escape")
        self.control_is_out = True
        self.go("id3")
        expect(self.page.get_by_text(self.rows).first).to_be_attached()
        # The first press shows the rows before any step.
        if step := min(max(self.steps - 1, 0), 4 if self.rows == "Sail" else 8):
            user.says(self.page, "tree", f"Step {step} of")
        expect(self.page.locator(".st-key-problem")).to_have_count(0)


@pytest.fixture(scope="module")
def line():
    forgetful = {"STREAMLIT_SERVER_DISCONNECTED_SESSION_TTL": str(SESSION_SECONDS)}
    with Server(environment=forgetful) as server, Line(server) as line:
        yield line


@pytest.mark.parametrize("seed", range(int(os.environ.get("SEQUENCES", 3))))
def test_the_page_shows_what_its_user_has_made(visit, line, seed):
    dice = random.Random(seed)
    moves = [move for move, times in MOVES.items() for _ in range(times)]
    dice.shuffle(moves)
    line.mend()
    line.delay = DELAYS[seed % 2]
    student = Student(visit("/?sample=empty&k=3", at=line), line, dice)
    for move in moves:
        print(move, student.plane, student.steps)  # shown if the test fails
        if move == "page":
            student.go(dice.choice([page for page in TITLES if page != student.at]))
        else:
            getattr(student, move)()
    student.agrees()
