"""What stands between browser and app: a line to delay and cut, and a course's own site."""

import asyncio
import contextlib
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from types import SimpleNamespace

from benchmarks.harness import HOST


class Line:
    """Stands in for its server: open `url`."""

    def __init__(self, server):
        self.server, self.sub_path = server, server.sub_path
        self.delay = 0  # seconds, each way
        self.is_cut = False
        self._ends = set()

    def __enter__(self):
        self._loop = asyncio.new_event_loop()
        self._thread = threading.Thread(target=self._loop.run_forever, daemon=True)
        self._thread.start()
        self._listener = self._run(asyncio.start_server(self._join, HOST))
        self.url = f"http://{HOST}:{self._listener.sockets[0].getsockname()[1]}{self.sub_path}"
        return self

    def __exit__(self, *error):
        self._run(self._close())
        self._loop.call_soon_threadsafe(self._loop.stop)
        self._thread.join()
        self._loop.close()

    def cut(self):
        self.is_cut = True
        self._run(self._drop())

    def mend(self):
        self.is_cut = False

    def _run(self, job):
        return asyncio.run_coroutine_threadsafe(job, self._loop).result()

    async def _drop(self):
        while self._ends:
            self._ends.pop().transport.abort()

    async def _close(self):
        self._listener.close()
        await self._drop()
        await asyncio.gather(*asyncio.all_tasks() - {asyncio.current_task()})

    async def _join(self, from_browser, to_browser):
        with contextlib.suppress(OSError), contextlib.closing(to_browser):
            if not self.is_cut:
                self._ends.add(to_browser)
                from_server, to_server = await asyncio.open_connection(HOST, self.server.port)
                self._ends.add(to_server)
                ways = (from_browser, to_server), (from_server, to_browser)
                await asyncio.gather(*(self._carry(*way) for way in ways))

    async def _carry(self, source, sink):
        due = 0
        with contextlib.suppress(OSError):
            while chunk := await source.read(2**16):
                due = max(due + 1e-6, self._loop.time() + self.delay)
                self._loop.call_at(due, _write, sink, chunk)
        self._loop.call_at(due + 1e-6, sink.close)


def _write(sink, chunk):
    if not sink.is_closing():
        sink.write(chunk)


@contextlib.contextmanager
def folder_served(folder):
    with ThreadingHTTPServer(
        (HOST, 0), partial(SimpleHTTPRequestHandler, directory=folder)
    ) as site:
        threading.Thread(target=site.serve_forever, daemon=True).start()
        try:
            yield SimpleNamespace(url=f"http://{HOST}:{site.server_port}", sub_path="")
        finally:
            site.shutdown()
