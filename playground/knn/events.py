"""What the plane reports, applied to its scene."""

from playground.knn import edits
from playground.tables.edits import from_grid
from playground.work.history import Event
from playground.work.workspace import Workspace


def apply(workspace: Workspace, event: Event) -> None:
    history, limits = workspace.history(event["to"]), workspace.limits
    scene = history.now
    match event:
        case {"type": "add", "at": at, "label": label}:
            edited = edits.add_points(scene, [at], label, limits)
        case {"type": "spray", "at": at, "label": label}:
            edited = edits.spray(scene, at, label, limits)
        case {"type": "move", "id": point, "at": at}:
            edited = edits.move_point(scene, point, at)
        case {"type": "erase", "ids": points}:
            edited = edits.erase_points(scene, points)
        case {"type": "add_query", "at": at}:
            edited = edits.add_query(scene, at)
        case {"type": "move_query", "id": query, "at": at}:
            edited = edits.move_query(scene, query, at)
        case {"type": "erase_query", "id": query}:
            edited = edits.erase_query(scene, query)
        case {"type": "add_class"}:
            edited = edits.add_class(scene)
        case {"type": "clear"}:
            edited = edits.clear(scene)
        case {"type": "grid"}:
            edited = from_grid(scene, event)
        case {"type": "fit"}:
            is_fitted = scene.fitted_to_view().view == scene.view
            return history.set(view=scene.fitted_to_view(far_too=is_fitted).view)
        case _:
            return history.take(event)
    return history.edit(edited, event.get("gesture"))
