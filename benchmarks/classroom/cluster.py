"""`python -m deploy` on a free local port, for the benchmark and the browser tests."""

import sys

import psutil

from benchmarks.harness import HOST, Server, wait_until_up


class Cluster(Server):
    def __init__(self, sub_path: str = "", environment: dict[str, str] | None = None) -> None:
        super().__init__(sub_path=sub_path, environment=environment)
        flags = ("--replicas", "2", "--port", str(self.port), "--sub-path", sub_path)
        self.command = [sys.executable, "-m", "deploy", *flags]

    def start(self) -> None:
        """Caddy answers as soon as one replica does, so wait for the other too."""
        try:
            super().start()
            for port in self.replicas():
                wait_until_up(f"http://{HOST}:{port}{self.sub_path}")
        except TimeoutError:
            self.stop()
            raise

    def replicas(self) -> dict[int, psutil.Process]:
        """The running replicas, by port."""
        return {
            int(words[words.index("--server.port") + 1]): child
            for child in psutil.Process(self.process.pid).children()
            if "--server.port" in (words := child.cmdline())
        }

    def stop(self) -> None:
        self.process.terminate()
        self.process.wait()
