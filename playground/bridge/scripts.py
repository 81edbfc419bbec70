"""The JavaScript that we serve: each feature's `static/` modules, and Plotly's own plotly.js."""

import atexit
import hashlib
import shutil
import tempfile
from functools import cache
from importlib.metadata import distribution
from pathlib import Path
from typing import NamedTuple

from streamlit.components.v1 import declare_component

PACKAGE = Path(__file__).parents[1]


class Folder(NamedTuple):
    name: str  # changes when the files do, so a browser may keep them for ever
    path: Path

    @property
    def address(self) -> str:
        return f"component/{__name__}.{self.name}"

    def declare(self) -> None:
        """Have Streamlit serve the folder, for a host that runs the app without `QuickLoad`."""
        declare_component(self.name, path=self.path)


@cache
def ours() -> Folder:
    """Gathered in one place, so that nothing else in the package is served."""
    path = Path(tempfile.mkdtemp(prefix="playground-scripts-"))
    atexit.register(shutil.rmtree, path, ignore_errors=True)
    for static in PACKAGE.glob("*/static"):
        shutil.copytree(static, path / static.relative_to(PACKAGE))
    sources = b"".join(file.read_bytes() for file in sorted(path.rglob("*.js")))
    return Folder(hashlib.sha256(sources).hexdigest()[:10], path)


@cache
def plotly() -> Folder:
    package = distribution("plotly")
    return Folder(
        f"plotly-{package.version}", Path(str(package.locate_file("plotly/package_data")))
    )
