"""Share: a link that holds the scene, and scene files."""

from functools import partial
from urllib.parse import urlencode

import streamlit as st

from playground.bridge.visit import workspace
from playground.panels import text
from playground.panels.site import PAGES
from playground.panels.widgets import download, popover, progress
from playground.tables.panels.loading import uploader
from playground.work import files, links


def share_button(*parts: str) -> None:
    """A link holds only these parts of the scene, so that another page's table does not leak."""
    popover("Share or save", partial(_share, parts), icon=":material/share:")


def page_address() -> str:
    address = (st.context.url or "").rstrip("/")
    return address if address.rpartition("/")[2] in PAGES else f"{address}/"


def _share(parts: tuple[str, ...]) -> None:
    space = workspace()
    hide = [
        name
        for name, label in (
            ("answers", "Hide the answers until Reveal is pressed"),
            ("controls", "Hide the controls, for a slide or a course page"),
        )
        if st.checkbox(label, key=f"hide {name}", persist_state="session")
    ]
    packed = links.pack(space.scene(*parts))
    query = urlencode({"scene": packed} | ({"hide": ",".join(hide)} if hide else {}), safe=",")
    link = f"{page_address()}?{query}"
    if packed and len(link) <= links.LONGEST_LINK:
        st.code(link, language=None, width=420)
        text.quiet("The link holds this page's data and settings. The server stores nothing.")
    else:
        text.notice(
            f"This is too much for a link of {links.LONGEST_LINK:,} characters. Share the file."
        )
    if space.knn.now.weight > space.limits.megabytes * 2**20:
        text.notice("A scene file of these points may be too large to open. Keep your table too.")
    download(
        "Save a scene file",
        lambda: files.to_file(space.scene()),
        "scene.json",
        "application/json",
        help="The points, the table and every setting, from all pages.",
    )
    uploader("Open a scene file", "scene file", _open, "Undo, on each page, brings your work back.")


def _open(name: str, content: bytes) -> None:
    space = workspace()
    with progress("Opening the scene"):
        space.open(files.from_file(content, space.limits))
