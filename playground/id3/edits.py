"""Edits to the table and the tree. Each takes a scene and gives a new one."""

from functools import cache
from typing import Any

from mlcore.data.samples import TABLES
from mlcore.id3 import Choice, Node
from playground.id3.lab import ID3Lab
from playground.id3.scene import PLACES, Forced, ID3Scene
from playground.tables import thumbnails
from playground.tables.record import TableRecord

FIRST_SAMPLE = "weather"
# What a sample needs in order to teach what it says.
SAMPLE_SETTINGS = {
    "watermelon-missing": {"missing": "fractional"},
    "regression": {"method": "cart"},
}


@cache
def sample_scene(name: str) -> ID3Scene:
    sample = TABLES[name]
    about = f"{sample.teaches} {sample.credit}"
    scene = ID3Scene(title=sample.title, about=about, data=TableRecord.from_table(sample.read()))
    if not sample.held_out:
        return scene.but(**SAMPLE_SETTINGS.get(name, {}))
    rows = ", ".join(str(row + 1) for row in sample.held_out)
    return scene.but(held_out="rows", test_rows=rows, panel="prune")


def with_sample(scene: ID3Scene, name: str) -> ID3Scene:
    """The method stays, so that it can be tried on one sample after another."""
    sample = sample_scene(name).but(notation=scene.notation)
    has_its_own = name in SAMPLE_SETTINGS or TABLES[name].held_out
    return sample if has_its_own else sample.but(method=scene.method)


@cache
def sample_thumbnail(name: str) -> str:
    return thumbnails.tree(ID3Lab(sample_scene(name)).grown)


def regrown(scene: ID3Scene, **changes: Any) -> ID3Scene:
    return scene.but(**PLACES | changes)


def repruned(scene: ID3Scene, **changes: Any) -> ID3Scene:
    """Change the tree in use, but stay at the step or round that is in view."""
    kept = {"prune_step": scene.prune_step, "window_round": scene.window_round}
    return regrown(scene, **kept | changes)


def force(scene: ID3Scene, node: Node, choice: Choice) -> ID3Scene:
    """Give a node this test, or make it a leaf. What was below it regrows."""
    scene = release(scene, node)
    attribute, cut = choice if isinstance(choice, tuple) else (choice, None)
    return scene.but(forced=(*scene.forced, Forced(path=node.path, attribute=attribute, cut=cut)))


def release_all(scene: ID3Scene) -> ID3Scene:
    return regrown(scene, forced=())


def release(scene: ID3Scene, node: Node) -> ID3Scene:
    """Leave a node, and all below it, to the method. Earlier nodes keep their numbers."""
    path = node.path
    return scene.but(
        forced=[choice for choice in scene.forced if choice.path[: len(path)] != path],
        toggled=[index for index in scene.toggled if index < node.index],
        step=None if scene.step is None else node.index,
    )
