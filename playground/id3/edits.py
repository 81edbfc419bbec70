"""Edits to the table and the tree. Each takes a scene and gives a new one."""

import re
from functools import cache
from typing import Any

import pandas as pd

from mlcore import InputError, ReadOptions
from mlcore.data.samples import TABLES
from mlcore.data.writing import write_csv
from mlcore.id3 import Choice, Node
from playground.id3.lab import ID3Lab
from playground.id3.scene import Forced, ID3Scene
from playground.tables.source import Source

FIRST_SAMPLE = "weather"
# What names a node, a round or a step means nothing in another tree.
PLACES = {
    "step": None,
    "selected": 0,
    "top": 0,
    "toggled": frozenset[int](),
    "window_round": 0,
    "prune_step": 0,
}


@cache
def sample_scene(name: str) -> ID3Scene:
    sample = TABLES[name]
    about = f"{sample.teaches} {sample.credit}"
    source = Source(
        name=sample.title, about=about, content=sample.content(), options=sample.options
    )
    if not sample.held_out:
        return ID3Scene(source=source)
    rows = ", ".join(str(row + 1) for row in sample.held_out)
    return ID3Scene(source=source, held_out="rows", test_rows=rows, panel="prune")


def with_table(scene: ID3Scene, source: Source) -> ID3Scene:
    """Another table, under the same way of growing and writing."""
    kept = {name: getattr(scene, name) for name in ("method", "notation", "working")}
    return ID3Scene(source=source, **kept).but(criterion=scene.settings.criterion)


def regrown(scene: ID3Scene, **changes: Any) -> ID3Scene:
    return scene.but(**PLACES | changes)


def repruned(scene: ID3Scene, **changes: Any) -> ID3Scene:
    """Change the tree in use, but stay at the step or round that is in view."""
    kept = {"prune_step": scene.prune_step, "window_round": scene.window_round}
    return regrown(scene, **kept | changes)


def typed_table(names: str, first_row: str) -> Source:
    """The start of a table to go on typing in the grid."""
    header, cells = (
        [part.strip() for part in re.split("[,;\t]", line)] for line in (names, first_row)
    )
    if len(header) < 2 or len(cells) != len(header) or not all(header + cells):
        raise InputError(
            "Give two or more column names, and a first value for each, with commas between."
        )
    options = ReadOptions(header=True, separator=",", columns=tuple(header[:-1]), target=header[-1])
    content = write_csv(pd.DataFrame([cells], columns=header))
    return Source(name="Your table", content=content, options=options)


def with_cells(lab: ID3Lab, cells: pd.DataFrame) -> ID3Scene:
    """Take the edited grid. It becomes a file, so that there is still only one reader."""
    scene, options = lab.scene, lab.table.options_for_cells
    source = scene.source.but(content=write_csv(cells), options=options, about="")
    # After a deletion, the numbers of the held-out rows would name other rows.
    test_rows = "" if len(cells) < lab.n_lines else scene.test_rows
    return regrown(scene, source=source, test_rows=test_rows)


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
