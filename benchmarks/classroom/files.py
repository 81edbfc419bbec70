"""The static files that a browser with an empty cache fetches, for simulated students to fetch."""

import asyncio
import re
from urllib.parse import urlsplit

from benchmarks.harness import HOST, Server, chromium
from benchmarks.load import load


def files_of(server: Server, drawn: str) -> list[str]:
    with chromium() as browser:
        _, fetched = load(browser.new_page(), server, drawn)
    return [urlsplit(address).path for address, _ in fetched if address.startswith("http")]


async def fetch(server: Server, paths: list[str]) -> None:
    """Over one connection, and left compressed: the students share the server's processors."""
    reader, writer = await asyncio.open_connection(HOST, server.port)
    try:
        for path in paths:
            request = f"GET {path} HTTP/1.1\r\nHost: {HOST}\r\nAccept-Encoding: gzip\r\n\r\n"
            writer.write(request.encode())
            head = (await reader.readuntil(b"\r\n\r\n")).lower()
            assert head.startswith(b"http/1.1 200"), f"{path}: {head[:40]!r}"
            if length := re.search(rb"content-length: (\d+)", head):
                await reader.readexactly(int(length[1]))
                continue
            while size := int(await reader.readline(), 16):
                await reader.readexactly(size + 2)
            await reader.readline()
    finally:
        writer.close()
