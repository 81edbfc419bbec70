"""Work that takes long. `slow_app.py` stands in for it, so that no machine is too quick."""

from pathlib import Path

import psutil
import pytest
from playwright.sync_api import expect

from benchmarks.harness import Server
from tests.browser import actions as user

APP = Path(__file__).with_name("slow_app.py")
AS_CONFIGURED = {"STREAMLIT_RUNNER_FAST_RERUNS": "false"}


@pytest.fixture(scope="module")
def slow():
    with Server(APP, environment=AS_CONFIGURED) as running:
        yield running


def shows_its_share(page):
    expect(page.get_by_test_id("working")).to_contain_text("Counting to the end: ")


def has_threads_at_work(server):
    process = psutil.Process(server.process.pid)
    return process.cpu_percent(interval=0.5) > 10


def test_long_work_can_be_stopped_and_stays_stopped(visit, slow):
    page = visit("/?sample=empty&k=7", at=slow)
    shows_its_share(page)
    user.press(page, "Stop")
    expect(page.get_by_text("Counting to the end was stopped.")).to_be_visible()
    user.press(page, "Something else")
    user.settle(page)
    expect(page.get_by_test_id("working")).to_be_hidden()
    user.press(page, "Try again")
    shows_its_share(page)


def test_long_work_gives_way_to_a_click_and_to_a_control_in_the_live_part(visit, slow):
    page = visit("/?sample=empty&k=7", at=slow)
    shows_its_share(page)
    for points in (1, 2):  # the first interrupts a full run, and the second its own answer
        user.click(page, points, 2)
        user.has_points(page, points)
        expect(page.get_by_text(f"Counting with {points} points")).to_be_visible()
        shows_its_share(page)
    user.press(page, "Lower k")
    expect(page.get_by_text("Counted.")).to_be_visible()


def test_an_action_outlasts_other_clicks_but_can_be_stopped(visit, slow):
    page = visit("/?sample=empty", at=slow)
    user.press(page, "Act for ever")
    shows_its_share(page)
    user.press(page, "Something else")
    share = page.get_by_test_id("working").inner_text()
    expect(page.get_by_test_id("working")).not_to_have_text(share)
    user.press(page, "Stop")
    user.problem(page, "was stopped")


def test_long_work_ends_when_its_visitor_leaves(visit, slow):
    page = visit("/?sample=empty&k=7", at=slow)
    shows_its_share(page)
    assert has_threads_at_work(slow)
    page.close()
    assert not all(has_threads_at_work(slow) for _ in range(20))


def test_the_hosts_time_limit_is_refused_in_plain_words(visit):
    with Server(APP, environment=AS_CONFIGURED | {"PLAYGROUND_LIMITS": "seconds=1"}) as server:
        page = visit("/?sample=empty&k=7", at=server)
        expect(page.get_by_text("takes more than the 1 s that this server gives")).to_be_visible()
        page.close()
