"""What a tree's picture and its node's panel report, applied to the scene."""

from mlcore import InputError
from playground.id3 import edits
from playground.id3.figures.tree import Viewpoint
from playground.id3.lab import node_at
from playground.tables.edits import from_grid
from playground.work.history import Event
from playground.work.workspace import Workspace

START = -1  # the step at which not even the root is decided


def apply(workspace: Workspace, event: Event) -> None:
    history = workspace.id3
    viewpoint = workspace.viewpoints.get(event.get("view", ""), Viewpoint())
    match event:
        case {"type": "fold", "view": "tree", "node": node}:
            history.set(toggled=history.now.toggled ^ {node})
        case {"type": "fold", "node": node}:
            viewpoint.toggled ^= {node}
        case {"type": "page", "node": int(node), "page": int(page)}:
            viewpoint.pages[node] = max(page, 0)
        case {"type": "raise", "focus": int(focus), "top": int(top)}:
            viewpoint.tops = {focus: top}
        case {"type": "preview", "attribute": attribute}:
            viewpoint.previewed = attribute
        case {"type": "split", "node": node, "attribute": attribute}:
            _split(workspace, node, attribute)
        case {"type": "release", "node": index}:
            history.edit(edits.release(history.now, node_at(workspace.id3_lab().tree, index)))
        case {"type": "grow", "by": by, "last": last}:
            # Counted here, not in the browser, so that quick presses all take effect.
            now = history.now.step
            start = (START - 1 if by > 0 else last) if now is None else min(now, last)
            step = min(max(start + by, START), last)
            history.set(step=step, selected=max(step, 0))
        case {"type": "grid"}:
            history.edit(from_grid(history.now, event), event.get("gesture"))
        case _:
            history.take(event)


def _split(workspace: Workspace, index: int, attribute: str | None) -> None:
    """Take a candidate, or with None make a leaf. The tree's own choice needs no forcing."""
    history, node = workspace.id3, node_at(workspace.id3_lab().tree, index)
    if attribute == node.attribute:
        if history.now.step is not None:
            history.set(step=max(history.now.step, node.index))
    elif attribute is None or attribute in node.candidates:
        history.edit(edits.force(history.now, node, attribute))
    else:
        raise InputError("That attribute was dropped at this node, so it cannot be taken here.")
