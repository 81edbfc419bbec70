"""The wheel, installed away from the repository, is the whole product."""

import subprocess
import sys
import sysconfig
import tomllib
import venv
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
from PIL import ImageColor
from playwright.sync_api import expect

from benchmarks.harness import ROOT, Server, chromium
from mlcore.data import samples
from playground.panels.site import PAGES

PATIENCE = 30_000  # milliseconds


def output(*command, cwd):
    ended = subprocess.run(command, cwd=cwd, capture_output=True, encoding="utf-8")
    assert ended.returncode == 0, ended.stderr
    return ended.stdout


@pytest.fixture(scope="module")
def home(tmp_path_factory):
    """An environment that holds the wheel, and borrows the dependencies of the running one."""
    home = tmp_path_factory.mktemp("installed")
    output(sys.executable, "-m", "build", "--wheel", "--outdir", home, ROOT, cwd=home)
    [wheel] = home.glob("*.whl")
    venv.create(home, symlinks=True)
    pip = (sys.executable, "-m", "pip", "--python", home / "bin" / "python")
    output(*pip, "install", "--no-deps", "--no-index", "--no-compile", wheel, cwd=home)
    [packages] = home.glob("lib/*/site-packages")
    (packages / "borrowed.pth").write_text(sysconfig.get_path("purelib"))
    return home


@pytest.fixture(scope="module")
def command(home):
    return str(home / "bin" / "knn-id3-playground")


def test_every_sample_loads_from_the_installed_package(home, tmp_path):
    program = (
        "from mlcore.data import samples\n"
        "print(samples.__file__)\n"
        "print(*(len(sample.read().frame) for sample in samples.TABLES.values()))"
    )
    place, rows = output(home / "bin" / "python", "-c", program, cwd=tmp_path).splitlines()
    assert Path(place).is_relative_to(home)
    assert rows.split() == [str(len(sample.read().frame)) for sample in samples.TABLES.values()]


def test_the_tree_command(command, tmp_path):
    (tmp_path / "pets.csv").write_text("Size,Barks,Pet\nbig,no,cat\nbig,yes,dog\nsmall,no,cat\n")
    tree = output(command, "tree", "pets.csv", cwd=tmp_path)
    assert "Barks" in tree
    assert "Size" not in tree


def look_at_every_page(server):
    config = tomllib.loads((ROOT / ".streamlit" / "config.toml").read_text("utf-8"))
    text_colour = f"rgb{ImageColor.getrgb(config['theme']['light']['textColor'])}"
    with chromium() as browser:
        for name in PAGES:
            page = browser.new_page()
            page.goto(f"{server.url}/{name}".removesuffix("knn"))
            # Python's text reaches the page through the package's own JavaScript.
            expect(page.locator(".doc").first).to_be_visible(timeout=PATIENCE)
            if name == "knn":
                plane = page.get_by_test_id("plane")
                expect(plane).to_have_attribute("data-points", "200", timeout=PATIENCE)
            app = page.get_by_test_id("stApp")
            expect(app).to_have_attribute("data-test-script-state", "notRunning", timeout=PATIENCE)
            expect(app).to_have_css("color", text_colour)
            expect(page.get_by_test_id("stException")).to_have_count(0)
            expect(page.get_by_text("Page not found")).to_have_count(0)
            page.close()


def test_the_command_starts_the_whole_app_from_any_folder(command, tmp_path):
    # A thread can run Playwright only once, and the browser tests may be holding this one's.
    with Server(tmp_path / "app.py", command=[command]) as server, ThreadPoolExecutor() as thread:
        thread.submit(look_at_every_page, server).result()
