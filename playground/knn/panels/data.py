"""Where the points come from: samples, generators and tables."""

import streamlit as st

from playground.bridge.visit import workspace
from playground.document.words import count
from playground.knn import samples
from playground.knn.scene import KnnScene
from playground.panels import text
from playground.panels.widgets import button, choices, popover
from playground.tables.panels import columns, gallery, loading

PAGE = "knn"
MOST_COMPARED = 1000  # queries are made from the first rows


def sample_menu() -> None:
    text.title(workspace().knn.now.title)
    _samples()


def _samples() -> None:
    history = workspace().knn
    gallery.sample_picker(
        {name: sample.title for name, sample in samples.SAMPLES.items()},
        samples.sample_thumbnail,
        lambda name: history.load(samples.sample_scene(name), "app"),
    )


def data_controls() -> None:
    text.title(workspace().knn.now.title)
    with loading.side_by_side():
        _samples()
        popover("Generate", _generator)
    with loading.side_by_side():
        loading.type_box(PAGE, "points", "Age, Loan, Default")
        loading.paste_box(PAGE)


def upload_box() -> None:
    loading.table_uploader(PAGE)


def _generator() -> None:
    """The controls change only the preview. The plane's points stay until the button is pressed."""
    history, most = workspace().knn, workspace().limits.points
    titles = {name: generator.title for name, generator in samples.SHAPES.items()}
    shown = next((n for n, title in enumerate(titles.values()) if title == history.now.title), 0)

    def kept(name: str) -> dict:
        return {"key": f"generator {name}", "persist_state": "session"}

    with st.container(horizontal=True, wrap=False, width=320):
        with st.container(gap="xsmall"):
            shape = st.selectbox("Shape", index=shown, **choices(titles), **kept("shape"))
            noise = st.slider("Noise", 0.0, 1.0, 0.3, 0.05, **kept("noise"))
        preview = st.container(width="content")
    with st.container(horizontal=True, wrap=False, width=320):
        size = st.number_input("Number of points", 2, most, min(200, most), 50, **kept("size"))
        seed = st.number_input("Seed", 0, 999_999, 0, **kept("seed"))
    picture = gallery.address(samples.thumbnail(samples.generated(shape, size, noise, seed)))
    preview.html(f'<img class="thumbnail" alt="The points to be made" src="{picture}">')

    def make() -> None:
        recipe = (st.session_state[f"generator {n}"] for n in ("shape", "size", "noise", "seed"))
        history.load(_with_points_of(history.now, samples.generated(*recipe)), "app")
        st.session_state["open Generate"] = False

    button("Make these points", make, type="primary")


def _with_points_of(scene: KnnScene, other: KnnScene) -> KnnScene:
    return other.but(settings=scene.settings, shading=scene.shading, panel=scene.panel)


def reading_notes() -> None:
    scene = workspace().knn.now
    columns.table_notes(PAGE, scene.points.table)
    waiting, places = scene.points.unlabelled, {query.at for query in scene.queries}
    shown = sum(tuple(scene.points.decode(row)) in places for row in waiting[:MOST_COMPARED])
    if shown < len(waiting):
        text.notice(
            f"Not on the plane: {len(waiting) - shown:,} of the {count(len(waiting), 'row')} "
            "without a class. Under Data, each has its answer, or the number that it lacks."
        )
