import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.browser.actions import settle

# What we render ourselves. Streamlit's own widgets are not ours to mend.
OURS = ".plane, .tree, .node, .chart, .doc, .quiet, .plain, .notice, .caption"
PAGES = [
    "/?panel=working&sample=penguins",
    "/?panel=choose-k&k=0",
    "/?sample=kd-tree&panel=kd-tree&kd_phase=search&kd_step=3",
    "/?sample=hill&panel=test&test_percent=30",
    "/?sample=iris&panel=test&test_percent=30",
    "/?sample=wave&panel=export",
    "/?sample=weather",
    "/?sample=restaurant&picture=axes&panel=working",
    "/id3",
    "/id3?working=true&code=true&step=1",
    "/id3?sample=tic-tac-toe&panel=test",
    "/compare?sample=moons",
    "/lessons",
    "/practice",
]


@pytest.mark.parametrize("dark", [False, True], ids=["light", "dark"])
def test_axe_finds_nothing_serious(visit, dark):
    page = visit(dark=dark)
    root, serious = page.url.rstrip("/"), []
    for path in PAGES:
        page.goto(root + path)
        page.locator(".doc, .plane").first.wait_for()
        expect(page.locator(":is(.plane, .tree, .chart):not(:has(svg))")).to_have_count(0)
        settle(page)
        found = Axe().run(page, context=OURS).response["violations"]
        serious += [
            (path, fault["id"], fault["nodes"][0]["html"])
            for fault in found
            if fault["impact"] in ("serious", "critical")
        ]
    assert serious == []
