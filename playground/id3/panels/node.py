"""The selected node: what happened there, the working, and the user's own choice of split."""

import streamlit as st

from mlcore.id3 import Node
from playground.bridge.component import chart
from playground.bridge.visit import workspace
from playground.document.blocks import Document, Heading, Paragraph, Remark
from playground.id3 import edits, words
from playground.id3.figures.charts import threshold_figure
from playground.id3.lab import ID3Lab
from playground.id3.panels.controls import read_otherwise
from playground.id3.words.scores import beside_own_tree, thresholds_table, unmet_needs
from playground.panels import text
from playground.panels.widgets import button, choices, control, folded, setting
from playground.tables.panels import reading

# Not strings, so that no column's name can be taken for one.
OWN_CHOICE, LEAF, EVERY_CANDIDATE = 0, 1, 2
MOST_CELLS = 400


def node_panel(lab: ID3Lab) -> None:
    scene, tree, node = lab.scene, lab.tree, lab.node
    notation = words.NOTATIONS[scene.notation]
    heading = Heading(words.node_title(node))
    if scene.step is not None and node.index > scene.step:
        waiting = Paragraph("This node's turn has not come yet. What would you do with its rows?")
        text.show("node", [heading, waiting, *_rows(lab)])
        return
    if node.index == 0:
        reading.notes(lab.table, read_otherwise)
    verdict = Paragraph(words.node_verdict(tree, node, notation))
    text.show("node", [heading, verdict, *words.candidates_grid(tree, node, notation)])
    if not workspace().controls_hidden:
        _wheel(lab, node)
    if scene.working:
        _working(lab, node)
        return
    if node.threshold is not None and node.attribute:
        _thresholds(node, node.attribute)
    stepping = scene.step is not None
    division = words.division(tree, node, node.attribute) if stepping and node.attribute else []
    text.show("rows", [*division, *_rows(lab), *_about(lab)])


def _rows(lab: ID3Lab) -> Document:
    most = min(max(MOST_CELLS // lab.table.X.shape[1], 10), 50)
    return words.node_rows(lab.table, lab.node, most)


def _about(lab: ID3Lab) -> Document:
    if lab.node.index:
        return []
    return [Remark(line) for line in [*unmet_needs(lab), lab.scene.source.about] if line]


def _wheel(lab: ID3Lab, node: Node) -> None:
    history = workspace().id3
    names: dict[str | int, str] = {OWN_CHOICE: "ID3's choice"}
    for name in node.candidates:
        names[name] = f"{name} (tied for best)" if name in node.tied else name
    names[LEAF] = "Nothing: make it a leaf"
    chosen = LEAF if node.stop == "forced" else node.attribute if node.forced else OWN_CHOICE

    def choose(choice: str | int) -> None:
        if choice == OWN_CHOICE:
            history.edit(edits.release(history.now, node))
        else:
            attribute = choice if isinstance(choice, str) else None
            history.edit(edits.force(history.now, node, attribute))

    with st.container(horizontal=True, wrap=False, vertical_alignment="bottom"):
        control(
            st.selectbox,
            "Split this node on",
            "wheel",
            chosen,
            choose,
            disabled=not node.candidates or node.stop == "depth",
            help="Overrule ID3 here. The rest of the tree regrows.",
            **choices(names),
        )
        setting(st.toggle, "Show the working", "id3.working")
    if lab.tree.tree_.forced.any():
        text.show("yours", lab.memory.get("yours", lab.tree.tree_, lambda: beside_own_tree(lab)))
        button(
            "Give ID3 the wheel back", lambda: history.edit(edits.regrown(history.now, forced=()))
        )


def _working(lab: ID3Lab, node: Node) -> None:
    chosen: str | int = EVERY_CANDIDATE
    if len(node.candidates) > 1 and not workspace().controls_hidden:
        names = {EVERY_CANDIDATE: "Every candidate"} | {name: name for name in node.candidates}
        chosen = st.selectbox("Working for", key="working for", **choices(names))
    attributes = [chosen] if isinstance(chosen, str) else None
    plotted = chosen if isinstance(chosen, str) else node.attribute
    if plotted and node.candidates[plotted].threshold is not None:
        _thresholds(node, plotted)
    notation = words.NOTATIONS[lab.scene.notation]
    division = words.division(lab.tree, node, chosen) if isinstance(chosen, str) else []
    text.show("working", [*division, *words.node_working(lab.tree, node, notation, attributes)])


def _thresholds(node: Node, attribute: str) -> None:
    chart("thresholds", threshold_figure(node, attribute), f"Each threshold on {attribute}, scored")
    folded("As a table", lambda: text.show("scores", thresholds_table(node, attribute)))
