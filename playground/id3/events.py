"""What a tree's picture reports, applied to its scene."""

from playground.work.history import Event
from playground.work.workspace import Workspace


def apply(workspace: Workspace, event: Event) -> None:
    history = workspace.id3
    match event:
        case {"type": "fold", "view": "tree", "node": node}:
            history.set(toggled=history.now.toggled ^ {node})
        case {"type": "fold", "view": view, "node": node}:
            workspace.folds.get(view, set()).symmetric_difference_update({node})
        case {"type": "step", "field": field, "by": by, "last": last}:
            # Counted here, not in the browser, so that quick presses all take effect.
            now = getattr(history.now, field)
            start = (-1 if by > 0 else last) if now is None else min(now, last)
            place = min(max(start + by, 0), last)
            history.set(**{field: place} | ({"selected": place} if field == "step" else {}))
        case _:
            history.take(event)
