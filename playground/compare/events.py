"""What Compare's pictures report. The planes show the KNN scene, rotated and stretched."""

from playground.compare.turning import Turning
from playground.knn import events as knn
from playground.work.history import Event
from playground.work.workspace import Workspace


def apply(workspace: Workspace, event: Event) -> None:
    history = workspace.compare
    match event:
        case {"type": "set", "settings": {"cuts": _}}:
            history.take(event)
        case {"type": "step", "by": by, "last": last}:
            # From the whole tree, Next starts again.
            now = history.now.cuts
            start = (-1 if by > 0 else last) if now is None else min(now, last)
            history.set(cuts=min(max(start + by, 0), last))
        case {"at": at}:
            spot = Turning.of(workspace.knn.now, history.now).back(at)
            knn.apply(workspace, event | {"to": "knn", "at": spot})
        case _:
            knn.apply(workspace, event | {"to": "knn"})
