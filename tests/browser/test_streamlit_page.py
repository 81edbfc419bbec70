"""What `playground/bridge/static/` takes for granted about Streamlit's own page."""

import re
from pathlib import Path

import streamlit
from playwright.sync_api import expect

import playground
from tests.browser import actions as user

FRONTEND = Path(streamlit.__file__).parent / "static/static/js"


def test_streamlit_still_has_every_test_id_that_we_name():
    sources = [*Path(playground.__file__).parent.glob("*/static/*.[jc]s*")]
    ours = {
        name
        for path in sources
        for name in re.findall(r"data-testid=\"?(st[A-Z]\w+)", path.read_text("utf-8"))
    }
    theirs = " ".join(path.read_text("utf-8") for path in FRONTEND.glob("*.js"))
    assert len(ours) > 5
    # A button's id ends in its kind, which is filled in later.
    assert {name for name in ours if not re.search(rf"{name}(`|-\$)", theirs)} == set()


def test_its_page_still_has_what_the_line_reads(visit):
    page = visit()
    user.plane(page)
    user.settle(page)
    app = page.get_by_test_id("stApp")
    expect(app).to_have_attribute("data-test-connection-state", "CONNECTED")
    expect(app).to_have_attribute("data-test-script-state", "notRunning")
    expect(page.locator('[data-testid="stBidiComponentRegular"] .plane')).to_be_attached()
    expect(page.locator('a[data-testid$="NavLink"]', has_text="ID3 tree")).to_be_attached()
    expect(page.locator('[data-testid="stButton"] button').first).to_be_attached()
    expect(page.locator('[data-testid="stMainBlockContainer"] .st-key-handshake')).to_be_attached()
