"""The selected node: what happened there, its candidates, and its rows, working or code."""

from dataclasses import replace
from typing import Any

import numpy as np
import streamlit as st

from mlcore.id3 import Node, Split
from playground.bridge.component import mount
from playground.bridge.visit import workspace
from playground.document.blocks import Document, Grid, Heading, Paragraph, Remark
from playground.document.render import to_html
from playground.id3 import edits, words
from playground.id3.figures.tree import Palette, preview_figure
from playground.id3.figures.tree.rows import Rows, training_rows
from playground.id3.lab import ID3Lab
from playground.id3.panels.picture import viewpoint
from playground.id3.panels.tried import fitted_steps, tried_panel
from playground.id3.words.code import LISTED, code_state
from playground.id3.words.grids import rows_grid
from playground.id3.words.phrases import condition_text
from playground.id3.words.scores import beside_own_tree, unmet_needs
from playground.id3.words.working import weighed
from playground.panels import text
from playground.panels.code import show_code
from playground.panels.paging import page
from playground.panels.site import presenting
from playground.panels.widgets import button, choices
from playground.tables.panels.columns import table_notes

# Not strings, so that no column's name can be taken for one.
POINTED_AT, EVERY_CANDIDATE = 0, 1
MOST_CELLS = 250
# The other candidates' previews are made when they are pointed at.
MOST_SENT_AHEAD = 10


def node_panel(lab: ID3Lab) -> None:
    scene, node = lab.scene, lab.node
    decided = scene.step is None or node.index <= scene.step
    if scene.code:
        text.show("node", _verdict(lab, decided))
        lit, variables, remark = code_state(lab.tree, node, decided)
        show_code(LISTED, lit, variables)
        text.quiet(remark)
        if not scene.working:
            return
    elif node.index == 0 and not presenting():
        table_notes("id3", lab.table)

    above, shows_working = st.container(), scene.working and decided
    worked = _worked(node) if shows_working else POINTED_AT
    listed = np.arange(0) if shows_working or presenting() else _listed(lab)
    with above:
        mount("node", "selected", _body(lab, decided, listed, worked if shows_working else None))
    if presenting():
        return
    attribute = worked if isinstance(worked, str) else node.attribute
    if decided and attribute:
        tried_panel(lab, node, attribute)
    if scene.step is None:
        fitted_steps(lab)
    if scene.forced and not workspace().controls_hidden:
        _own_choices(lab)
    if node.index == 0 and not shows_working:
        text.quiet(*(unmet_needs(lab) if decided else []), scene.about)


def _verdict(lab: ID3Lab, decided: bool) -> Document:
    node = lab.node
    if decided:
        verdict = words.node_verdict(lab.tree, node, words.NOTATIONS[lab.scene.notation])
    elif node.candidates:
        verdict = "Which attribute would you ask about here?"
    else:
        verdict = "This node's turn has not come yet. What would you do with it?"
    return [Heading(words.node_title(node)), Paragraph(verdict)]


def _worked(node: Node) -> str | int:
    if len(node.candidates) < 2 or workspace().controls_hidden or presenting():
        return POINTED_AT
    names: dict[str | int, str] = {
        POINTED_AT: "The chosen attribute, or the one pointed at",
        EVERY_CANDIDATE: "Every candidate",
    }
    names |= {name: name for name in weighed(node)}
    return st.selectbox("Working for", key="working for", **choices(names))


def _listed(lab: ID3Lab) -> np.ndarray:
    """A page of the node's rows, as places among them. A row that a count repeats comes once."""
    _, places = np.unique(lab.table.row_numbers[lab.node.rows], return_index=True)
    size = min(max(MOST_CELLS // lab.table.X.shape[1], 10), 50)
    return places[page("rows", len(places), size)]


def _body(
    lab: ID3Lab, decided: bool, listed: np.ndarray, worked: str | int | None
) -> dict[str, Any]:
    """What `static/node.js` shows, with all that it needs while a candidate is pointed at."""
    tree, node, notation = lab.tree, lab.node, words.NOTATIONS[lab.scene.notation]
    palette = Palette.of(tree)
    rows = training_rows(node, palette)
    chosen = worked if isinstance(worked, str) else node.attribute if decided else None
    scores = node.scores
    ranked = sorted(scores, key=lambda name: -scores[name]) if decided else list(scores)
    ahead = [*ranked[:MOST_SENT_AHEAD], chosen, viewpoint("tree", tree).previewed]

    def working(attribute: str | None) -> str:
        attributes = None if worked == EVERY_CANDIDATE else [attribute] if attribute else []
        return to_html(words.node_working(tree, node, notation, attributes))

    def preview(split: Split) -> dict[str, Any]:
        follows = worked is not None and worked != EVERY_CANDIDATE
        return {
            "figure": preview_figure(tree, node, split, rows, palette),
            "groups": _groups(split, listed),
            "working": working(split.attribute) if follows else None,
        }

    forces = lab.can_force and node.stop != "depth" and not workspace().controls_hidden
    return {
        "node": node.index,
        "verdict": "" if lab.scene.code else to_html(_verdict(lab, decided)),
        "table": to_html(_candidates(lab, decided, brief=worked is not None)),
        "compact": worked is not None or not decided,
        "candidates": [
            {"attribute": name, **(preview(split) if name in ahead else {})}
            for name, split in (weighed(node) if decided else node.candidates).items()
        ],
        "chosen": chosen,
        "forces": forces,
        "actions": _actions(node, decided) if forces and not presenting() else [],
        "working": None if worked is None else working(chosen),
        **_rows(lab, rows, palette, listed),
    }


def _candidates(lab: ID3Lab, decided: bool, brief: bool) -> Document:
    node = lab.node
    if not decided:
        names = [[name] for name in node.candidates]
        return [Grid(["Attribute"], names)] if names else []
    document = words.candidates_grid(lab.tree, node, words.NOTATIONS[lab.scene.notation])
    return [block for block in document if isinstance(block, Grid) or not brief]


def _actions(node: Node, decided: bool) -> list[dict[str, Any]]:
    event = {"to": "id3", "node": node.index}
    leaf = {"text": "Make it a leaf", "event": event | {"type": "split", "attribute": None}}
    undo = {"text": "Undo my choice here", "event": event | {"type": "release"}}
    can_stop = bool(node.candidates) and not (decided and node.is_leaf)
    return [leaf] * can_stop + [undo] * (decided and node.forced)


def _rows(lab: ID3Lab, rows: Rows, palette: Palette, listed: np.ndarray) -> dict[str, Any]:
    """The table of rows, and for each its place in the table, its colour and where it ends."""
    table, node = lab.table, lab.node
    if not len(listed):
        empty: Document = [] if node.n_rows else [Remark("No training row comes this way.")]
        return {"rows": to_html(empty), "listed": []}
    positions = node.rows[listed]
    numbers = table.row_numbers[node.rows]
    repeats = (numbers >= numbers[listed[0]]) & (numbers <= numbers[listed[-1]])
    grid = rows_grid(table, node.rows[repeats], len(listed), weights=node.weights[repeats])[0]
    assert isinstance(grid, Grid)
    styles = [palette.styles[code] for code in rows.codes[listed]]
    places, ends, _ = lab.tree.classify(table.X.take(positions)).parts
    return {
        "rows": to_html([replace(grid, dots=styles)]),
        "listed": [
            {"row": position, "colour": style.colour, "ends": ends[places == place].tolist()}
            for place, (position, style) in enumerate(zip(positions, styles, strict=True))
        ],
    }


def _groups(split: Split, listed: np.ndarray) -> list[dict[str, Any]]:
    """The listed rows by branch, as places in the list."""
    branches = split.branches[listed]
    return [
        {
            "title": condition_text(split.test.condition(branch))
            if branch >= 0
            else f"{split.attribute} is missing: shared among the branches",
            "places": np.flatnonzero(branches == branch).tolist(),
        }
        for branch in sorted(set(branches.tolist()), key=lambda branch: (branch < 0, branch))
    ]


def _own_choices(lab: ID3Lab) -> None:
    history = workspace().id3
    text.show("yours", lab.memory.get("yours", lab.tree.tree_, lambda: beside_own_tree(lab)))
    button("Undo all my choices", lambda: history.edit(edits.release_all(history.now)))
