"""A quick first load: scripts are compressed once, kept by the browser, and asked for early.

Left alone, Streamlit sends its own scripts uncompressed, ours with no lifetime, and the browser
learns of each only when the one before it has run.
"""

import asyncio
import html
import json
import os
import re
from collections.abc import Collection, Iterable
from functools import cache
from pathlib import Path

import pyarrow as pa
import streamlit as st
from starlette.datastructures import Headers
from starlette.responses import HTMLResponse, Response
from starlette.types import ASGIApp, Receive, Scope, Send

from playground.bridge import scripts

FRONTEND = Path(st.__file__).parent / "static"
# Streamlit loads each kind of element on first use. These are on the first screens.
ELEMENTS = (
    *("BidiComponent", "Html", "Button", "ButtonGroup", "MenuButton", "Slider", "Selectbox"),
    *("TextInput", "Checkbox", "FileUploader"),
)
TYPES = {".js": "text/javascript", ".css": "text/css"}
CODECS = {"br": ("brotli", 7), "gzip": ("gzip", 6)}
FOR_EVER = {"Cache-Control": "public, max-age=31536000, immutable", "Vary": "Accept-Encoding"}
_PLOTLY_FACTORY = re.compile(rb"this, \(\) => (\{.*\})\)\);\s*\Z", re.DOTALL)
_IMPORT = re.compile(r"""(?:from|import)\s*"(\.[^"]+\.js)\"""")
# Streamlit undoes a Back that comes before its first run, which is before our modules can listen.
_EARLY = """
<script>
  addEventListener("popstate", () => document.documentElement.dataset.line || location.reload());
</script>
<script id="plotly" async src="{plotly}/plotly.min.js" onerror="this.remove()"></script>
<script type="module">
  for (const href of {modules}) {{
    const link = {{ rel: "modulepreload", fetchPriority: "low", href }};
    document.head.append(Object.assign(document.createElement("link"), link));
  }}
</script>
"""


class QuickLoad:
    """ASGI middleware that answers for the pages and their scripts, and passes on the rest."""

    def __init__(self, app: ASGIApp, pages: Collection[str], title: str) -> None:
        self.app = app
        base = st.get_option("server.baseUrlPath").strip("/")
        self.prefix = f"/{base}/" if base else "/"
        self.pages, self.page = {"", *pages}, _page(title)
        self.packing: dict[tuple[Path, str], asyncio.Future[bytes]] = {}

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        answer = self.app
        if scope.get("method") == "GET" and scope["path"].startswith(self.prefix):
            address = scope["path"].removeprefix(self.prefix)
            if address in self.pages:
                answer = HTMLResponse(self.page, headers={"Cache-Control": "no-cache"})
            elif file := _files().get(address):
                answer = await self._script(file, Headers(scope=scope).get("accept-encoding", ""))
        await answer(scope, receive, send)

    async def _script(self, file: Path, accepted: str) -> Response:
        coding = next((name for name in CODECS if name in re.split("[ ,]+", accepted)), "")
        # A class arrives together, so all wait for the one compression.
        if (file, coding) not in self.packing:
            self.packing[file, coding] = asyncio.create_task(asyncio.to_thread(_pack, file, coding))
        content = await asyncio.shield(self.packing[file, coding])
        headers = FOR_EVER | ({"Content-Encoding": coding} if coding else {})
        return Response(content, headers=headers, media_type=TYPES[file.suffix])


def _pack(file: Path, coding: str) -> bytes:
    content = file.read_bytes()
    if file.name == "plotly.min.js":
        # A function in brackets is compiled while it downloads, and not again when it is called.
        content = _PLOTLY_FACTORY.sub(rb"this, (function () \1)));", content)
    # A codec holds state, so threads cannot share one.
    return pa.Codec(*CODECS[coding]).compress(content, asbytes=True) if coding else content


@cache
def _files() -> dict[str, Path]:
    """Every script and style sheet, by its address."""
    folders = {"static": FRONTEND / "static"}
    folders |= {folder.address: folder.path for folder in (scripts.ours(), scripts.plotly())}
    return {
        f"{address}/{file.relative_to(folder).as_posix()}": file
        for address, folder in folders.items()
        for file in folder.rglob("*")
        if file.suffix in TYPES
    }


def _page(title: str) -> str:
    """Streamlit's page, with plotly.js, and the other scripts once its main one has run."""
    elements = [next(FRONTEND.glob(f"static/js/{name}.*.js")) for name in ELEMENTS]
    needed = _with_imports([*elements, scripts.ours().path / "bridge/static/main.js"])
    early = _EARLY.format(
        plotly=scripts.plotly().address,
        modules=json.dumps([address for address, file in _files().items() if file in needed]),
    )
    page = (FRONTEND / "index.html").read_text("utf-8")
    page = page.replace("<title>Streamlit<", f"<title>{html.escape(title)}<")
    return page.replace("</head>", f"{early}</head>")


def _with_imports(files: Iterable[Path]) -> set[Path]:
    found: set[Path] = set()
    waiting = list(files)
    while waiting:
        if (file := waiting.pop()) not in found:
            found.add(file)
            for name in _IMPORT.findall(file.read_text("utf-8")):
                waiting.append(Path(os.path.normpath(file.parent / name)))
    return found
