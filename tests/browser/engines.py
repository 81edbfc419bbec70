"""Safari's engine and Firefox, from Debian's packages, behind one small interface.

For a look at some pages, each saved as a PNG:

    python -m tests.browser.engines webkit FOLDER / "/id3?sample=loan" --size 390x844 --dark
"""

import argparse
import base64
import itertools
import json
import os
import re
import shutil
import subprocess
import tempfile
import time
from contextlib import ExitStack, contextmanager
from pathlib import Path

from selenium import webdriver
from selenium.webdriver.remote.command import Command
from websockets.sync.client import connect

from benchmarks.harness import Server

PATIENCE = 60  # seconds
LAPTOP = (1366, 768)


class Engine:
    """A subclass gives `open`, `reload`, `js`, `perform`, `choose_file` and `screenshot`."""

    programs: tuple[str, ...]

    @classmethod
    def missing(cls):
        return [program for program in cls.programs if not shutil.which(program)]

    def until(self, expression):
        """Wait for a JavaScript expression to be true, and give its value."""
        deadline = time.monotonic() + PATIENCE
        while not (value := self.js(expression)):
            assert time.monotonic() < deadline, (
                f"{expression}\n{self.js('document.body.innerText')}"
            )
            time.sleep(0.05)
        return value

    def settle(self):
        self.until("""document.querySelector('[data-test-script-state=notRunning]')
            && document.querySelector('.doc, .plot-container')
            && !document.querySelector(':is(.plane, .tree, .chart):not(:has(.plot-container))')""")

    def box(self, selector, text=""):
        """Where the first element that matches, and holds this text, is on the screen."""
        return self.until(f"""[...document.querySelectorAll({json.dumps(selector)})]
            .find((element) => element.textContent.includes({json.dumps(text)}))
            ?.getBoundingClientRect().toJSON()""")

    def press(self, text, selector="button, a, summary"):
        box = self.box(selector, text)
        self.stroke((box["x"] + box["width"] / 2, box["y"] + box["height"] / 2))

    def type(self, text):
        keys = text.replace("\n", "\ue007")  # WebDriver's Enter
        actions = [{"type": kind, "value": key} for key in keys for kind in ("keyDown", "keyUp")]
        self.perform([{"type": "key", "id": "keyboard", "actions": actions}])

    def stroke(self, *places):
        """Press at the first place, move through the others, and let go."""
        first, *rest = [{"type": "pointerMove", "x": round(x), "y": round(y)} for x, y in places]
        down, up = ({"type": kind, "button": 0} for kind in ("pointerDown", "pointerUp"))
        mouse = {"type": "pointer", "id": "mouse", "parameters": {"pointerType": "mouse"}}
        self.perform([mouse | {"actions": [first, down, *rest, up]}])


class WebKit(Engine):
    programs = ("WebKitWebDriver", "Xvfb")

    def __init__(self, stack, size, dark):
        screen = ["Xvfb", "-displayfd", "1", "-screen", "0", "2000x1300x24", "-nolisten", "tcp"]
        display = stack.enter_context(_running(screen, stdout=subprocess.PIPE)).stdout.readline()
        environment = _without_proxies() | {
            "DISPLAY": f":{int(display)}",
            "GTK_THEME": "Adwaita:dark" if dark else "Adwaita",
        }
        options = webdriver.WebKitGTKOptions()
        options.binary_location = str(next(Path("/usr/lib").glob("*/webkit2gtk-*/MiniBrowser")))
        options.add_argument("--automation")
        service = webdriver.WebKitGTKService(shutil.which("WebKitWebDriver"), env=environment)
        self.driver = stack.enter_context(webdriver.WebKitGTK(options, service))
        self.open, self.reload = self.driver.get, self.driver.refresh
        self.screenshot = self.driver.get_screenshot_as_png
        frame = self.js("[outerWidth - innerWidth, outerHeight - innerHeight]")
        self.driver.set_window_size(size[0] + frame[0], size[1] + frame[1])

    def js(self, expression):
        return self.driver.execute_script(f"return ({expression})")

    def perform(self, actions):
        self.driver.execute(Command.W3C_ACTIONS, {"actions": actions})

    def choose_file(self, selector, path):
        self.driver.find_element("css selector", selector).send_keys(str(path))


class Firefox(Engine):
    """Spoken to in WebDriver BiDi, which it has built in. Debian has no geckodriver."""

    programs = ("firefox-esr",)

    def __init__(self, stack, size, dark):
        profile = Path(stack.enter_context(tempfile.TemporaryDirectory(ignore_cleanup_errors=True)))
        (profile / "user.js").write_text(f'user_pref("ui.systemUsesDarkTheme", {int(dark)});')
        command = ["firefox-esr", "--headless", "--profile", profile, "--remote-debugging-port=0"]
        log = profile / "log"
        output = stack.enter_context(log.open("w"))
        stack.enter_context(_running(command, stderr=output, env=_without_proxies()))
        deadline = time.monotonic() + PATIENCE
        while not (address := re.search(r"ws://\S+(?=\n)", log.read_text())):
            assert time.monotonic() < deadline, log.read_text()
            time.sleep(0.1)
        self.line = stack.enter_context(connect(f"{address[0]}/session", proxy=None, max_size=None))
        self.numbers = itertools.count()
        self._ask("session.new", capabilities={})
        self.tab = self._ask("browsingContext.getTree")["contexts"][0]["context"]
        viewport = {"width": size[0], "height": size[1]}
        self._ask("browsingContext.setViewport", context=self.tab, viewport=viewport)

    def _ask(self, method, **parameters):
        self.line.send(
            json.dumps({"id": next(self.numbers), "method": method, "params": parameters})
        )
        answer = json.loads(self.line.recv(PATIENCE))
        assert answer["type"] == "success", answer
        return answer["result"]

    def _evaluate(self, expression):
        target = {"context": self.tab}
        answer = self._ask(
            "script.evaluate", expression=expression, target=target, awaitPromise=True
        )
        assert answer["type"] == "success", answer
        return answer["result"]

    def open(self, url):
        self._ask("browsingContext.navigate", context=self.tab, url=url, wait="complete")

    def reload(self):
        self._ask("browsingContext.reload", context=self.tab, wait="complete")

    def js(self, expression):
        return json.loads(self._evaluate(f"JSON.stringify(({expression}) ?? null)")["value"])

    def perform(self, actions):
        self._ask("input.performActions", context=self.tab, actions=actions)

    def choose_file(self, selector, path):
        element = self._evaluate(f"document.querySelector({json.dumps(selector)})")
        self._ask("input.setFiles", context=self.tab, element=element, files=[str(path)])

    def screenshot(self):
        return base64.b64decode(
            self._ask("browsingContext.captureScreenshot", context=self.tab)["data"]
        )


ENGINES = {"webkit": WebKit, "firefox": Firefox}


@contextmanager
def engine(name, size=LAPTOP, dark=False):
    with ExitStack() as stack:
        yield ENGINES[name](stack, size, dark)


@contextmanager
def _running(command, **settings):
    quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    with subprocess.Popen(command, **quiet | settings) as process:
        try:
            yield process
        finally:
            process.terminate()


def _without_proxies():
    return {name: value for name, value in os.environ.items() if "proxy" not in name.lower()}


def main():
    parser = argparse.ArgumentParser(description="Save a screenshot of each page.")
    parser.add_argument("engine", choices=ENGINES)
    parser.add_argument("folder", type=Path)
    parser.add_argument("pages", nargs="+")
    parser.add_argument("--size", default=LAPTOP, type=lambda text: [*map(int, text.split("x"))])
    parser.add_argument("--dark", action="store_true")
    asked = parser.parse_args()
    asked.folder.mkdir(parents=True, exist_ok=True)
    with Server() as server, engine(asked.engine, asked.size, asked.dark) as browser:
        for number, page in enumerate(asked.pages, 1):
            browser.open(server.url + page)
            browser.settle()
            path = asked.folder / f"{asked.engine}-{number}.png"
            path.write_bytes(browser.screenshot())
            print(path, page)


if __name__ == "__main__":
    main()
