"""A browser tab without the browser: Streamlit's websocket protocol, and its uploads."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import Any

import requests
from streamlit.proto.BackMsg_pb2 import BackMsg
from streamlit.proto.Common_pb2 import FileUploaderState, FileURLsRequest, UploadedFileInfo
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg
from streamlit.proto.WidgetStates_pb2 import WidgetState
from websockets.asyncio.client import ClientConnection, connect

from benchmarks.harness import Server

PATIENCE = 180  # seconds


class WrongAnswerError(Exception):
    """The page showed an error, or did not show what was done to it."""


class Tab:
    """Unlike a browser, it leaves out the widgets that still have the server's own value."""

    def __init__(self, server: Server, page: str, http: requests.Session, line: ClientConnection):
        self.server, self.page, self.http, self.line = server, page, http, line
        self.session = self.script = ""
        self.elements: dict[str, Any] = {}  # the latest with each key
        self.fragments: dict[str, str] = {}  # the fragment that each lies in
        self.uploaded: list[WidgetState] = []
        self.texts: list[str] = []  # the HTML of the last run

    async def rerun(self, *changed: WidgetState, fragment: str = "") -> None:
        """Send these widgets' values, and take in the page until its run has ended."""
        request, self.texts = BackMsg(), []
        state = request.rerun_script
        state.page_name, state.page_script_hash = self.page, self.script
        state.fragment_id = fragment
        state.context_info.url = f"{self.server.url}/{self.page}"
        state.widget_states.widgets.extend([*self.uploaded, *changed])
        await self.line.send(request.SerializeToString())
        while True:
            ending = (await self._until("script_finished")).script_finished
            if ending != ForwardMsg.FINISHED_EARLY_FOR_RERUN:
                return

    async def upload(self, key: str, name: str, content: bytes) -> None:
        request = BackMsg(
            file_urls_request=FileURLsRequest(file_names=[name], session_id=self.session)
        )
        await self.line.send(request.SerializeToString())
        [urls] = (await self._until("file_urls_response")).file_urls_response.file_urls
        await self._ask("PUT", urls.upload_url, files={"file": (name, content)})
        for widget in self.uploaded:
            [replaced] = widget.file_uploader_state_value.uploaded_file_info
            await self._ask("DELETE", replaced.file_urls.delete_url)
        file = UploadedFileInfo(name=name, size=len(content), file_id=urls.file_id, file_urls=urls)
        files = FileUploaderState(uploaded_file_info=[file])
        self.uploaded = [WidgetState(id=self.elements[key].id, file_uploader_state_value=files)]
        await self.rerun()

    async def _ask(self, method: str, path: str, **more: Any) -> None:
        token = {"X-Xsrftoken": str(self.http.cookies["_streamlit_xsrf"])}
        url = self.server.url + path
        response = await asyncio.to_thread(
            self.http.request, method, url, headers=token, timeout=PATIENCE, **more
        )
        response.raise_for_status()

    async def _until(self, wanted: str) -> ForwardMsg:
        while True:
            async with asyncio.timeout(PATIENCE):
                message = ForwardMsg.FromString(await self.line.recv(decode=False))
            self._take(message)
            if message.WhichOneof("type") == wanted:
                return message

    def _take(self, message: ForwardMsg) -> None:
        if message.HasField("new_session"):
            self.session = message.new_session.initialize.session_id
        elif message.HasField("navigation"):
            self.script = message.navigation.page_script_hash
        elif kind := message.delta.new_element.WhichOneof("type"):
            element = getattr(message.delta.new_element, kind)
            if kind == "exception":
                raise WrongAnswerError(f"The page raised an error: {element.message}")
            if kind == "html":
                self.texts.append(element.body)
            if identity := getattr(element, "id", ""):
                key = identity.split("-", 2)[-1]
                self.elements[key], self.fragments[key] = element, message.delta.fragment_id


@asynccontextmanager
async def open_tab(server: Server, page: str) -> AsyncIterator[Tab]:
    with requests.Session() as http:
        http.trust_env = False  # no proxy: the server is on this machine
        # The answer carries the cookies for uploads, and for staying with one replica.
        await asyncio.to_thread(http.get, f"{server.url}/_stcore/health", timeout=PATIENCE)
        cookies = "; ".join(f"{cookie.name}={cookie.value}" for cookie in http.cookies)
        async with connect(
            f"{server.url.replace('http', 'ws', 1)}/_stcore/stream",
            additional_headers={"Cookie": cookies},
            proxy=None,
            max_size=None,
            open_timeout=PATIENCE,
            ping_interval=None,
        ) as line:
            tab = Tab(server, page, http, line)
            await tab.rerun()
            yield tab
