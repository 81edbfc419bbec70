"""What the process needs, to be shared by a class, that no setting of Streamlit's gives."""

import ctypes
import gc
import os
import platform
import time
from functools import cache
from pathlib import Path

import streamlit as st
from starlette.formparsers import MultiPartParser
lazy from streamlit.web import cli  # the pages do without it

SWEEP_EVERY = 15  # seconds
_last_sweep = time.monotonic()


def serve(app: Path, flags: list[str]) -> int:
    os.environ.setdefault("STREAMLIT_SERVER_ADDRESS", "127.0.0.1")  # a flag still overrides it
    return cli.main(["run", str(app), *flags], prog_name="streamlit")


@cache
def prepare() -> None:
    # An upload above 1 MB would otherwise pass through a temporary file.
    MultiPartParser.spool_max_size = 2**40
    # Community Cloud overrides this in config.toml, and would show tracebacks.
    st.set_option("client.showErrorDetails", "none")


def sweep() -> None:
    """Give back the memory of visitors who have left. Their sessions are cycles of references."""
    global _last_sweep
    if time.monotonic() - _last_sweep > SWEEP_EVERY:
        _last_sweep = time.monotonic()
        gc.collect()
        if platform.libc_ver()[0] == "glibc":
            ctypes.CDLL(None).malloc_trim(0)
