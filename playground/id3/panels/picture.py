"""The tree component, and the buttons that step through something."""

from collections.abc import Sequence
from typing import Any

from mlcore import ID3Classifier
from playground.bridge.component import mount
from playground.bridge.visit import workspace
from playground.document.words import count
from playground.id3.figures.tree import top_for, tree_figure
from playground.id3.figures.tree.cards import Styles
from playground.id3.lab import ID3Lab
from playground.id3.words import NOTATIONS, node_title
from playground.id3.words.phrases import path_text

Stepper = dict[str, Any]

MOST_CRUMBS = 3


def main_tree(lab: ID3Lab, lit: Sequence[int] = (), png: bool = False) -> None:
    """The scene's own tree. Only its first panel selects nodes and steps."""
    scene, tree, node = lab.scene, lab.tree, lab.node
    explored = scene.panel == "tree"
    focus = lit[-1] if lit else node.index if explored else 0
    step = min(scene.step, tree.n_nodes_ - 1) if explored and scene.step is not None else None
    top = top_for(tree, focus, scene.top if explored else 0)
    if explored and top != scene.top:
        workspace().id3.set(top=top)
    figure = tree_figure(
        tree,
        top=top,
        toggled=scene.toggled,
        selected=focus if explored else None,
        lit=lit,
        step=step,
        notation=NOTATIONS[scene.notation],
    )
    steps = tree.n_nodes_
    status = count(steps, "step") if step is None else f"Step {step + 1:,} of {steps:,}"
    _mount(
        "tree",
        tree,
        figure,
        focus=focus,
        selects=explored,
        undoable=True,
        png=png,
        stepper=_growth_stepper(step, steps - 1) if explored else None,
        status=status if explored else "",
        trail=_trail(tree, top) if explored else [],
    )


def other_tree(
    name: str,
    tree: ID3Classifier,
    *,
    status: str = "",
    selected: int | None = None,
    stepper: Stepper | None = None,
    styles: Styles | None = None,
    short: bool = False,
) -> None:
    """A tree to look at and unfold, such as a window's or a pruned one."""
    space = workspace()
    space.folds[name] = space.memory.get(f"folds of {name}", id(tree.tree_), set)
    focus = selected or 0
    figure = tree_figure(
        tree,
        top=top_for(tree, focus),
        toggled=space.folds[name],
        selected=selected,
        notation=NOTATIONS[space.id3.now.notation],
        styles=styles,
    )
    _mount(name, tree, figure, focus=focus, stepper=stepper, status=status, short=short)


def stepper(field: str, place: int, last: int) -> Stepper:
    """Buttons that move a whole-number field of the scene from 0 to `last`."""
    return _stepper(field, last, place >= last, _set(**{field: 0}), _set(**{field: last}))


def _growth_stepper(step: int | None, last: int) -> Stepper:
    start, whole = _set(step=0, selected=0, top=0), _set(step=None, selected=0, top=0)
    return _stepper("step", last, step is None or step >= last, start, whole)


def _stepper(field: str, last: int, done: bool, to_first: Any, to_last: Any) -> Stepper:
    back, forward = (
        {"to": "id3", "type": "step", "field": field, "by": by, "last": last} for by in (-1, 1)
    )
    events = {"First": to_first, "Back": back, "Next": forward, "Last": to_last}
    buttons = [{"text": text, "event": event} for text, event in events.items()]
    return {"buttons": buttons, "done": done, "first": to_first, "next": forward}


def _trail(tree: ID3Classifier, top: int) -> list[dict[str, Any]]:
    """The way back to the root, when the picture starts lower down."""
    above = tree.node(top).lineage
    crumbs = [above[0], *above[1:][-MOST_CRUMBS:]] if top else []
    return [
        {
            "text": f"› {path_text([node.condition])}" if node.condition else "Root",
            "tip": node_title(node),
            "event": _set(top=node.index, selected=node.index),
        }
        for node in crumbs
    ]


def _set(**settings: Any) -> dict[str, Any]:
    return {"to": "id3", "type": "set", "settings": settings}


def _mount(name: str, tree: ID3Classifier, figure: Any, **body: Any) -> None:
    # The browser keeps its zoom for as long as the subject is the same.
    subject = f"{tree.n_nodes_} {tree.root_.attribute}"
    mount("tree", name, {"figure": figure, "subject": subject, "trail": [], "short": False} | body)
