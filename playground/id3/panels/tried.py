"""More about a node's numbers: every threshold or grouping, and a regression tree's steps."""

import streamlit as st

from mlcore.id3 import Node, Tried
from playground.bridge.component import chart
from playground.bridge.visit import workspace
from playground.id3 import edits
from playground.id3.figures.charts import fitted_figure, threshold_figure
from playground.id3.lab import ID3Lab
from playground.id3.words.grids import tried_grid
from playground.id3.words.notation import NOTATIONS
from playground.id3.words.phrases import cut_text
from playground.id3.words.working import weighed
from playground.panels import text
from playground.panels.paging import page
from playground.panels.widgets import choices, control, folded

PAGE = 20


def tried_panel(lab: ID3Lab, node: Node, attribute: str) -> None:
    """Nothing for a test with a branch for each value, of which there is only one."""
    split = weighed(node).get(attribute)
    if split is None or not cut_text(split):
        return
    tried = node.tried(attribute)
    noun = "grouping" if split.groups else "threshold"
    if not split.groups and tried.best is not None:
        curve = threshold_figure(lab.tree, tried, attribute)
        chart("thresholds", curve, f"Each threshold on {attribute}, scored")
    if len(tried) > 1:
        folded(f"Every {noun}", lambda: _listed(lab, node, attribute, tried, noun))


def _listed(lab: ID3Lab, node: Node, attribute: str, tried: Tried, noun: str) -> None:
    history, shown = workspace().id3, page(f"{noun}s", len(tried), PAGE, around=tried.best or 0)
    notation = NOTATIONS[lab.scene.notation]
    text.show("tried", tried_grid(lab.tree, node, attribute, tried, shown, notation))
    if workspace().controls_hidden or not lab.can_force:
        return
    splits = {place: tried[place] for place in shown}

    def choose(place: int | None) -> None:
        if place is not None:
            history.edit(edits.force(history.now, node, splits[place].test.choice))

    control(
        st.selectbox,
        f"Use this {noun}",
        "forced cut",
        next((place for place, split in splits.items() if split.test == node.test), None),
        choose,
        help="The rest of the tree regrows.",
        **choices({place: cut_text(split) for place, split in splits.items()}),
    )


def fitted_steps(lab: ID3Lab) -> None:
    """Nothing, unless the tree predicts a number from one other."""
    table = lab.table
    if lab.regression and list(table.X) == list(table.numeric) and len(table.numeric) == 1:
        [name] = table.X
        if table.X[name].iloc[lab.tree.root_.rows].notna().any():
            steps = lab.memory.get("steps", lab.tree, lambda: fitted_figure(lab.tree, table, name))
            chart("fitted", steps, f"The tree's steps over the rows, along {name}")
