"""The selected node's rows, tinted by class and grouped by a candidate's branches."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

import numpy as np

from mlcore.id3 import Split
from playground.bridge.component import mount
from playground.document.blocks import Grid
from playground.document.render import to_html
from playground.id3.figures.tree import Palette
from playground.id3.figures.tree.rows import training_rows
from playground.id3.lab import ID3Lab
from playground.id3.words.grids import rows_grid
from playground.id3.words.phrases import clipped, condition_text
from playground.panels.paging import page

MOST_CELLS = 250


def rows_panel(lab: ID3Lab, splits: Mapping[str, Split], chosen: str | None) -> None:
    """The browser can regroup them by any of `splits`, and light the path of each."""
    table, node = lab.table, lab.node
    if not node.n_rows:
        return
    # A row that a count column repeats is listed once.
    numbers = table.row_numbers[node.rows]
    _, firsts = np.unique(numbers, return_index=True)
    size = min(max(MOST_CELLS // table.X.shape[1], 15), 50)
    listed = firsts[page("rows", len(firsts), size)]
    repeats = (numbers >= numbers[listed[0]]) & (numbers <= numbers[listed[-1]])
    grid = rows_grid(table, node.rows[repeats], len(listed), weights=node.weights[repeats])[0]
    assert isinstance(grid, Grid)

    palette, positions = Palette.of(lab.tree), node.rows[listed]
    styles = [palette.styles[code] for code in training_rows(node, palette).codes[listed]]
    places, ends, _ = lab.tree.classify(table.X.take(positions)).parts
    body = {
        "table": to_html([replace(grid, dots=styles)]),
        "rows": [
            {"row": position, "colour": style.colour, "ends": ends[places == place].tolist()}
            for place, (position, style) in enumerate(zip(positions, styles, strict=True))
        ],
        "groupings": [(name, _groups(split, listed)) for name, split in splits.items()],
        "chosen": chosen,
    }
    mount("rows", "rows", body)


def _groups(split: Split, listed: np.ndarray) -> list[dict[str, Any]]:
    """The listed rows by branch, as places in the list."""
    branches = split.branches[listed]
    shared = f"{clipped(split.attribute)} is missing: shared among the branches"
    return [
        {
            "title": shared if branch < 0 else condition_text(split.test.condition(branch)),
            "places": np.flatnonzero(branches == branch).tolist(),
        }
        for branch in sorted(set(branches.tolist()), key=lambda branch: (branch < 0, branch))
    ]
