import pytest
from playwright.sync_api import expect

from benchmarks.harness import Server, chromium
from tests.browser.actions import WATCH_LINE

expect.set_options(timeout=30_000)

LAPTOP = {"width": 1366, "height": 768}
PHONE = {"width": 390, "height": 844}


@pytest.fixture(scope="session")
def server():
    with Server() as running:
        yield running


@pytest.fixture(scope="session")
def browser():
    with chromium() as running:
        yield running


@pytest.fixture
def visit(browser, server):
    """Open a page as a new visitor. Any script error, traceback or outside request fails."""
    contexts, faults = [], []

    def open_page(path="", *, at=server, also=None, phone=False, dark=False):
        context = browser.new_context(
            viewport=PHONE if phone else LAPTOP,
            has_touch=phone,
            color_scheme="dark" if dark else "light",
        )
        contexts.append(context)
        context.set_default_timeout(30_000)
        context.add_init_script(WATCH_LINE)
        ours = (at.url.removesuffix(at.sub_path), (also or at).url, "data:", "blob:")
        context.on("request", lambda r: r.url.startswith(ours) or faults.append(r.url))
        page = context.new_page()
        page.on("pageerror", lambda error: faults.append(str(error)))
        page.goto(at.url + path)
        return page

    yield open_page
    for context in contexts:
        for page in context.pages:
            faults += page.get_by_test_id("stException").all_inner_texts()
        context.close()
    assert faults == []
