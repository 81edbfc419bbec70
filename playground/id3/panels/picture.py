"""A tree's picture on the page, with its toolbar. Other features use `other_tree`."""

from collections.abc import Mapping, Sequence
from typing import Any

import pandas as pd

from mlcore.id3 import DecisionTree
from playground.bridge.component import mount
from playground.bridge.visit import workspace
from playground.charts.stepper import Stepper, set_event, stepper
from playground.charts.style import Figure
from playground.document.words import count
from playground.id3.figures.tree import Viewpoint, top_for, tree_figure
from playground.id3.lab import ID3Lab, node_at
from playground.id3.words import NOTATIONS, node_title
from playground.id3.words.phrases import path_text
from playground.panels.site import presenting

MOST_CRUMBS = 3
SWITCHES = {
    "working": ("Working", "Show the arithmetic, line by line"),
    "code": ("Code", "Show the algorithm, with its current line"),
}


def growing_tree(lab: ID3Lab) -> None:
    """The tree in use, to select nodes in and to step through."""
    scene, tree, focus = lab.scene, lab.tree, lab.node.index
    last = tree.n_nodes_ - 1
    step = None if scene.step is None else min(scene.step, last)
    top = top_for(tree, focus, scene.top)
    if top != scene.top:
        workspace().id3.set(top=top)
    # The working and the code take some of the picture's width.
    aspect = 0.9 if scene.working or scene.code else _aspect()
    figure = _figure(
        "tree",
        tree,
        top=top,
        toggled=scene.toggled,
        selected=focus,
        step=step,
        aspect=aspect,
    )
    switches = [
        {"text": text, "tip": tip, "pressed": on, "event": set_event("id3", **{field: not on})}
        for field, (text, tip) in SWITCHES.items()
        for on in [getattr(scene, field)]
    ]
    _mount(
        "tree",
        figure,
        subject=_subject(lab),
        focus=focus,
        selects=True,
        undoable=True,
        stepper=_growth_stepper(step, last),
        switches=[] if workspace().controls_hidden else switches,
        trail=_trail(tree, top),
    )


def questioned_tree(lab: ID3Lab, asked: int) -> None:
    """The tree as far as it has been revealed. `asked` is the next node to decide."""
    tree = lab.tree
    focus = min(asked, tree.n_nodes_ - 1)
    figure = _figure(
        "tree",
        tree,
        top=top_for(tree, focus),
        selected=focus,
        step=asked - 1,
    )
    clicker = stepper("id3", "step", asked, tree.n_nodes_) if presenting() else None
    if clicker and lab.scene.step is None:
        workspace().id3.set(step=0)
    _mount("tree", figure, subject=_subject(lab), focus=focus, stepper=clicker)


def tree_in_use(lab: ID3Lab, lit: Mapping[int, float] | None = None, png: bool = False) -> None:
    """`lit` holds the share of one row that reaches each node."""
    tree, focus = lab.tree, max(lit or {0: 1}, key=lambda index: lab.tree.node(index).depth)
    top = _top("tree", tree, focus)
    figure = _figure("tree", tree, top=top, toggled=lab.scene.toggled, lit=lit)
    _mount("tree", figure, subject=_subject(lab), focus=focus, undoable=True, png=png)


def other_tree(
    name: str,
    tree: DecisionTree,
    *,
    status: str = "",
    selected: int | None = None,
    lit: Mapping[int, float] | None = None,
    step: int | None = None,
    stepper: Stepper | None = None,
    poured: tuple[pd.DataFrame, pd.Series] | None = None,
    classes: Sequence[str] = (),
    labels: Mapping[int, str] | None = None,
    short: bool = False,
    aspect: float | None = None,
) -> None:
    """A tree to look at and unfold, such as a window's or a pruned one.

    `poured` rows and their answers go through it in place of its training rows. Nodes after
    `step` are not decided yet. With `classes`, its labels are places in them.
    `labels` gives some leaves another class than their own.
    """
    focus = selected or 0
    figure = _figure(
        name,
        tree,
        top=_top(name, tree, focus),
        toggled=viewpoint(name, tree).toggled,
        selected=selected,
        lit=lit,
        step=step,
        poured=poured,
        classes=classes,
        labels=labels,
        aspect=aspect or (1.8 if short else _aspect()),
    )
    subject = f"{tree.root_.n_rows} {tree.attributes_[:3]} {poured and tree.n_nodes_}"
    body = {"stepper": stepper, "status": status, "short": short, "poured": bool(poured)}
    _mount(name, figure, subject=subject, focus=focus, **body)


def viewpoint(name: str, tree: DecisionTree) -> Viewpoint:
    """It starts afresh with each new tree."""
    space = workspace()
    space.viewpoints[name] = space.memory.get(f"viewpoint of {name}", id(tree.root_), Viewpoint)
    return space.viewpoints[name]


def _top(name: str, tree: DecisionTree, focus: int) -> int:
    raised = viewpoint(name, tree).tops.get(focus)
    return top_for(tree, focus) if raised is None else node_at(tree, max(raised, 0)).index


def _aspect() -> float:
    """The usual shape of the picture's box."""
    return 1.25 if presenting() else 1.05


def _figure(name: str, tree: DecisionTree, **more: Any) -> Figure:
    notation, pages = NOTATIONS[workspace().id3.now.notation], viewpoint(name, tree).pages
    more.setdefault("aspect", _aspect())
    return tree_figure(tree, notation=notation, pages=pages, **more)


def _growth_stepper(step: int | None, last: int) -> Stepper:
    if step is None:
        status = count(last + 1, "step")
    else:
        status = f"Step {step + 1:,} of {last + 1:,}" if step >= 0 else "The start"
    return {
        "status": status,
        "done": step in (None, last),
        "first": set_event("id3", step=-1, selected=0, top=0),
        "back": {"to": "id3", "type": "grow", "by": -1, "last": last},
        "next": {"to": "id3", "type": "grow", "by": 1, "last": last},
        "last": set_event("id3", step=None, selected=0, top=0),
    }


def _trail(tree: DecisionTree, top: int) -> list[dict[str, Any]]:
    """The way back to the root, when the picture starts lower down."""
    above = tree.node(top).lineage
    crumbs = [above[0], *above[1:][-MOST_CRUMBS:]] if top else []
    return [
        {
            "text": f"› {path_text([node.condition])}" if node.condition else "Root",
            "tip": node_title(node),
            "event": set_event("id3", top=node.index, selected=node.index),
        }
        for node in crumbs
    ]


def _subject(lab: ID3Lab) -> str:
    return f"{len(lab.table.y)} {lab.table.target} {lab.tree.attributes_[:3]}"


def _mount(name: str, figure: Figure, **body: Any) -> None:
    """The browser keeps its zoom, and moves dots, for as long as `subject` is the same."""
    mount("tree", name, {"figure": figure, "presenting": presenting(), **body})
