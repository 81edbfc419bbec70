"""A real server and a real browser, for the benchmarks, the browser tests and the pictures."""

import os
import shutil
import socket
import subprocess
import sys
import time
import urllib.request
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Self

from playwright.sync_api import Browser, sync_playwright

ROOT = Path(__file__).parents[1]
HOST = "127.0.0.1"
QUIET_CHROMIUM = [
    *("--disable-gpu", "--disable-quic", "--no-first-run", "--disable-sync"),
    *("--disable-background-networking", "--disable-component-update"),
]


def free_port() -> int:
    with socket.socket() as probe:
        probe.bind((HOST, 0))
        return probe.getsockname()[1]


def wait_until_up(url: str, seconds: float = 60) -> None:
    direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    deadline = time.monotonic() + seconds
    while time.monotonic() < deadline:
        try:
            direct.open(f"{url}/_stcore/health", timeout=2).close()
            return
        except OSError:
            time.sleep(0.1)
    raise TimeoutError(f"Nothing answers at {url}.")


class Server:
    """`streamlit run`, from the script's own folder, on a free local port."""

    def __init__(
        self,
        script: Path = ROOT / "app.py",
        sub_path: str = "",
        command: Sequence[str] = (),
        environment: dict[str, str] | None = None,
    ) -> None:
        self.port = free_port()
        self.url = f"http://{HOST}:{self.port}{sub_path}"
        self.sub_path = sub_path
        self.folder, self.environment = script.parent, os.environ | (environment or {})
        self.command = [
            *(command or [sys.executable, "-m", "streamlit", "run", script.name]),
            *("--server.address", HOST, "--server.port", str(self.port)),
            *("--server.headless", "true", "--server.baseUrlPath", sub_path),
            *("--browser.gatherUsageStats", "false"),
            *("--logger.enableRich", "false"),  # or tracebacks would go to the hidden output
        ]

    def start(self) -> None:
        self.process = subprocess.Popen(
            self.command, cwd=self.folder, env=self.environment, stdout=subprocess.DEVNULL
        )
        try:
            wait_until_up(self.url)
        except TimeoutError:
            self.stop()
            raise

    def stop(self) -> None:
        self.process.kill()
        self.process.wait()

    def __enter__(self) -> Self:
        self.start()
        return self

    def __exit__(self, *error: object) -> None:
        self.stop()


@contextmanager
def chromium() -> Iterator[Browser]:
    """The Chromium on PATH, or else Playwright's own."""
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(
            executable_path=shutil.which("chromium"), args=QUIET_CHROMIUM
        )
        yield browser
        browser.close()
