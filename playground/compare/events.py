"""What the two planes report. They show the KNN scene, rotated and stretched."""

from playground.compare.lab import original
from playground.knn import events as knn
from playground.work.history import Event
from playground.work.workspace import Workspace


def apply(workspace: Workspace, event: Event) -> None:
    if "at" in event:
        event = event | {"at": original(workspace.knn.now, workspace.compare.now, event["at"])}
    knn.apply(workspace, event | {"to": "knn"})
