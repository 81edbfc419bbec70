"""Where the points come from: samples, generators and tables."""

import streamlit as st

from mlcore import Table
from mlcore.data.generators import GENERATORS
from playground.bridge.visit import Upload, attempt, visit, workspace
from playground.knn import samples, tables
from playground.panels import text
from playground.panels.widgets import button, choices, folded, menu, popover
from playground.tables.panels import loading, reading
from playground.tables.source import Source

PAGE = "knn"
TABLE_HELP = "CSV, Excel, ODS or ARFF, with columns of numbers and a column of classes."


def sample_menu() -> None:
    history = workspace().knn
    text.title(history.now.title)
    titles = {name: sample.title for name, sample in samples.SAMPLES.items()}
    menu("Samples", titles, lambda name: history.load(samples.sample_scene(name)))


def data_controls() -> None:
    sample_menu()
    with st.container(horizontal=True, wrap=False, gap="xsmall"):
        popover("Generate", _generator)
        loading.paste_box(PAGE, _take)
    loading.table_uploader(PAGE, _take, TABLE_HELP)


def _take(source: Source, table: Table) -> None:
    space = workspace()
    space.knn.load(tables.scene_from_table(table, source.name, space.limits))
    visit().on_plane = Upload(
        source, over=(source.name, space.knn.now.points.features), table=table
    )


def _generator() -> None:
    state, most = st.session_state, workspace().limits.points

    def make() -> None:
        recipe = (state[f"generator {name}"] for name in ("shape", "size", "noise", "seed"))
        now = workspace().knn.now
        kept = {"settings": now.settings, "shading": now.shading}
        workspace().knn.load(samples.generated(*recipe).but(panel=now.panel, **kept))

    def live(name: str) -> dict:
        key = f"generator {name}"
        return {"key": key, "on_change": attempt, "args": (make,), "persist_state": "session"}

    titles = {name: generator.title for name, generator in GENERATORS.items()}
    for name, title in titles.items():
        if title == workspace().knn.now.title and state.get("generator shape") != name:
            state["generator shape"] = name
    st.selectbox("Shape", **choices(titles), **live("shape"))
    st.number_input("Number of points", 2, most, min(200, most), step=50, **live("size"))
    st.slider("Noise", 0.0, 1.0, 0.3, 0.05, **live("noise"))
    st.number_input("Seed", 0, 999_999, 0, **live("seed"))
    button("Make these points", make, type="primary")


def _shown_upload() -> Upload | None:
    upload = visit().on_plane
    scene = workspace().knn.now
    return upload if upload and upload.over == (scene.title, scene.points.features) else None


def reading_notes() -> None:
    if (upload := _shown_upload()) and upload.table:
        change = loading.read_again(PAGE, upload.source, _take)
        reading.notes(upload.table, change, skipped=["numeric"])


def reading_controls() -> None:
    if upload := _shown_upload():
        change = loading.read_again(PAGE, upload.source, _take)
        folded(
            "How the table is read",
            lambda: reading.all_controls("read", upload.source.options, upload.table, change),
        )
