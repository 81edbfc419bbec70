"""What the pictures report, applied to the workspace."""

from typing import Any

from mlcore import InputError, Limits
from playground.compare import lab as compare
from playground.knn import edits
from playground.knn.scene import KnnScene
from playground.work.workspace import Workspace

Event = dict[str, Any]


def apply(workspace: Workspace, event: Event) -> None:
    """`to` names a part of the scene. An edit can be undone; a `set` changes a setting."""
    part = event["to"]
    if part == "compare":
        part = "knn"
        if "at" in event:
            spot = compare.original(workspace.knn.now, workspace.compare.now, event["at"])
            event = event | {"at": spot}
    history = workspace.history(part)
    match event:
        case {"type": "undo"}:
            history.undo()
        case {"type": "redo"}:
            history.redo()
        case {"type": "set", "settings": settings}:
            history.set(**settings)
        case {"type": "fold", "view": "tree", "node": node}:
            history.set(toggled=history.now.toggled ^ {node})
        case {"type": "fold", "view": view, "node": node}:
            workspace.folds.get(view, set()).symmetric_difference_update({node})
        case {"type": "step", "field": field, "by": by, "last": last}:
            # Counted here, not in the browser, so that quick presses all take effect.
            now = getattr(history.now, field)
            start = (-1 if by > 0 else last) if now is None else min(now, last)
            place = min(max(start + by, 0), last)
            history.set(
                **{field: place}
                | ({"selected": place} if part == "id3" and field == "step" else {})
            )
        case {"type": "fit"}:
            history.set(view=history.now.fitted_to_view().view)
        case _:
            history.edit(_edited(history.now, event, workspace.limits), event.get("gesture"))


def _edited(scene: KnnScene, event: Event, limits: Limits) -> KnnScene:
    match event:
        case {"type": "add", "at": at, "label": label}:
            return edits.add_points(scene, [at], label, limits)
        case {"type": "spray", "at": at, "label": label}:
            return edits.spray(scene, at, label, limits)
        case {"type": "move", "id": point, "at": at}:
            return edits.move_point(scene, point, at)
        case {"type": "erase", "ids": points}:
            return edits.erase_points(scene, points)
        case {"type": "add_query", "at": at}:
            return edits.add_query(scene, at)
        case {"type": "move_query", "id": query, "at": at}:
            return edits.move_query(scene, query, at)
        case {"type": "erase_query", "id": query}:
            return edits.erase_query(scene, query)
        case {"type": "add_class"}:
            return edits.add_class(scene)
        case {"type": "clear"}:
            return edits.clear(scene)
    raise InputError("The page and the server disagree. Reload the page; your work is kept.")
