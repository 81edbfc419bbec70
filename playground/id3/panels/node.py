"""The selected node: what happened there, its candidates, and its rows, working or code."""

from typing import Any

import streamlit as st

from mlcore.id3 import Node, Split
from playground.bridge.component import mount
from playground.bridge.visit import workspace
from playground.document.blocks import Document, Formula, Grid, Heading, Paragraph
from playground.document.render import to_html
from playground.id3 import edits, words
from playground.id3.figures.tree import Palette, preview_figure
from playground.id3.figures.tree.rows import training_rows
from playground.id3.lab import ID3Lab
from playground.id3.panels.picture import viewpoint
from playground.id3.panels.rows import rows_panel
from playground.id3.panels.tried import fitted_steps, tried_panel
from playground.id3.words.code import LISTED, code_state
from playground.id3.words.scores import beside_own_tree, unmet_needs
from playground.id3.words.working import weighed
from playground.panels import text
from playground.panels.code import show_code
from playground.panels.present import presenting, shows_controls
from playground.panels.widgets import button, choices
from playground.tables.panels.columns import table_notes

# Not strings, so that no column's name can be taken for one.
POINTED_AT, EVERY_CANDIDATE = 0, 1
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
    elif node.index == 0 and not (scene.working or presenting()):  # the working needs the room
        table_notes("id3", lab.table)

    above, shows_working = st.container(), scene.working and decided
    worked = _worked(node) if shows_working else None
    chosen = worked if isinstance(worked, str) else node.attribute if decided else None
    splits = weighed(node) if decided else node.candidates
    previewed = _previewed(lab, splits, chosen)
    with above:
        mount("node", "selected", _body(lab, decided, splits, previewed, chosen, worked))
    if presenting():
        return
    if scene.step is None and not shows_working:
        fitted_steps(lab)
    if chosen:
        tried_panel(lab, node, chosen)
    if not shows_working:
        rows_panel(lab, previewed, chosen)
    if scene.forced and shows_controls():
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
    if len(node.candidates) < 2 or not shows_controls():
        return POINTED_AT
    names: dict[str | int, str] = {
        POINTED_AT: "The chosen attribute, or the one pointed at",
        EVERY_CANDIDATE: "Every candidate",
    }
    names |= {name: name for name in weighed(node)}
    return st.selectbox("Working for", key="working for", **choices(names))


def _previewed(lab: ID3Lab, splits: dict[str, Split], chosen: str | None) -> dict[str, Split]:
    """The best few are sent ahead. Any other is sent when it has been pointed at."""
    best = sorted(splits, key=lambda name: -splits[name].score)[:MOST_SENT_AHEAD]
    wanted = {*best, chosen, viewpoint("tree", lab.tree).previewed}
    return {name: split for name, split in splits.items() if name in wanted}


def _body(
    lab: ID3Lab,
    decided: bool,
    splits: dict[str, Split],
    previewed: dict[str, Split],
    chosen: str | None,
    worked: str | int | None,
) -> dict[str, Any]:
    """What `static/node.js` shows, with all that it needs while a candidate is pointed at."""
    tree, node, notation = lab.tree, lab.node, words.NOTATIONS[lab.scene.notation]
    palette = Palette.of(tree)
    rows = training_rows(node, palette)

    def working(attribute: str | None) -> str:
        attributes = None if worked == EVERY_CANDIDATE else [attribute] if attribute else []
        return to_html(words.node_working(tree, node, notation, attributes))

    def preview(split: Split) -> dict[str, Any]:
        return {
            "figure": preview_figure(tree, node, split, rows, palette, notation),
            "working": None if worked in (None, EVERY_CANDIDATE) else working(split.attribute),
        }

    forces = lab.can_force and node.stop != "depth" and not workspace().controls_hidden
    return {
        "node": node.index,
        "verdict": "" if lab.scene.code else to_html(_verdict(lab, decided)),
        "table": to_html(_candidates(lab, decided, brief=worked is not None)),
        "compact": worked is not None or not decided,
        "candidates": [
            {"attribute": name, **(preview(split) if name in previewed else {})}
            for name, split in splits.items()
        ],
        "forces": forces,
        "actions": _actions(node, decided) if forces and not presenting() else [],
        "working": "" if worked is None else working(chosen),
    }


def _candidates(lab: ID3Lab, decided: bool, brief: bool) -> Document:
    node = lab.node
    if not decided:
        names = [[name] for name in node.candidates]
        return [Grid(["Attribute"], names)] if names else []
    document = words.candidates_grid(lab.tree, node, words.NOTATIONS[lab.scene.notation])
    return [block for block in document if not (brief and isinstance(block, Formula))]


def _actions(node: Node, decided: bool) -> list[dict[str, Any]]:
    event = {"to": "id3", "node": node.index}
    leaf = {"text": "Make it a leaf", "event": event | {"type": "split", "attribute": None}}
    undo = {"text": "Undo my choice here", "event": event | {"type": "release"}}
    can_stop = bool(node.candidates) and not (decided and node.is_leaf)
    return [leaf] * can_stop + [undo] * (decided and node.forced)


def _own_choices(lab: ID3Lab) -> None:
    history = workspace().id3
    text.show("yours", lab.memory.get("yours", lab.tree.tree_, lambda: beside_own_tree(lab)))
    button("Undo all my choices", lambda: history.edit(edits.release_all(history.now)))
