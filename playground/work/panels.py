"""Share: the page's scene as a link or a file, and the way back to earlier work."""

import html
from functools import partial
from urllib.parse import urlencode

import streamlit as st

from mlcore.words import count
from playground.bridge.component import mount
from playground.bridge.visit import visit, workspace
from playground.panels import site, text
from playground.panels.widgets import button, download, popover, progress
from playground.tables.panels.loading import uploader
from playground.work import files, links, sharing
from playground.work.scene import Scene

WIDTH = 440
FRAME = '<iframe src="{}" title="{}" width="100%" height="720" style="border: 0"></iframe>'


def share_button(*parts: str) -> None:
    """Only these parts of the scene are shared, so that another page's table does not leak."""
    popover("Share or save", partial(_share, parts), icon=":material/share:")


def page_address() -> str:
    address = (st.context.url or "").rstrip("/")
    return address if address.rpartition("/")[2] in site.PAGES else f"{address}/"


def show_link(link: str) -> None:
    """A link, with buttons that copy it, alone or in a frame."""
    frame = FRAME.format(html.escape(f"{link}&embed=true"), html.escape(site.NAME))
    st.code(link, language=None, width=WIDTH)
    mount("copy", "copy", {"Copy the link": link, "Copy HTML for a course page": frame})


def save_button(scene: Scene) -> None:
    write = partial(files.to_file, scene, workspace().limits)
    download("Save a scene file", write, "scene.json", "application/json")


def _share(parts: tuple[str, ...]) -> None:
    with st.container(key="share", width=WIDTH):
        own = workspace().scene(*parts)
        [table] = sharing.tables_in(own).values()
        summary, names = st.container(), table.data.schema.having("names")
        row_names = bool(names) and _ticked("Include the names of the rows")
        share = partial(sharing.shared, own, row_names)
        scene = workspace().memory.get("shared", (own, row_names), share)
        with summary:
            text.quiet(*sharing.contents(table, getattr(scene, parts[0])))
        hide = [
            name
            for name, label in (
                ("answers", "Hide the answers until Reveal is pressed"),
                ("controls", "Hide the controls, for a slide or a course page"),
            )
            if _ticked(label)
        ]
        present = "true" if _ticked("Open the link in Present") else ""
        _link(scene, hide=",".join(hide), present=present, keep=visit().address.get("keep", ""))
        with st.container(horizontal=True, vertical_alignment="bottom"):
            save_button(scene.but(hide=hide))
            uploader("Open a scene file", "scene file", _open, "Your own work is kept under it.")
        _earlier_work(parts[0])


def _ticked(label: str) -> bool:
    return st.checkbox(label, key=label, persist_state="session")


def _link(scene: Scene, **parameters: str) -> None:
    packed = links.pack(scene)
    given = {name: value for name, value in parameters.items() if value}
    link = f"{page_address()}?{urlencode({'scene': packed} | given, safe=',')}"
    if packed and len(link) <= links.LONGEST_LINK:
        show_link(link)
    else:
        text.notice(
            f"This is too much for a link of {links.LONGEST_LINK:,} characters. Share the file."
        )


def _open(name: str, content: bytes) -> None:
    space = workspace()
    with progress("Opening the scene"):
        scene = files.from_file(content, space.limits)
        space.open(scene, news=f"Opened {name}: {sharing.where(scene, site.PAGES)}.")
    site.open_page(scene.page)
    st.session_state["open Share or save"] = False


def _earlier_work(part: str) -> None:
    space = workspace()
    for place, step in enumerate(space.history(part).covered):
        label = text.label(f"Bring back {step.record.title}, {count(len(step.record.data), 'row')}")
        tip = "Your earlier work on this page. The latest is first."
        button(label, partial(space.bring_back, {part: step}), key=f"earlier {place}", help=tip)
