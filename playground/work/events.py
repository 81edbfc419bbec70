"""What the pictures report, handed to the feature that each event names in `to`."""

from playground.compare import events as compare
from playground.id3 import events as id3
from playground.knn import events as knn
from playground.lessons import events as lessons
from playground.practice import events as practice
from playground.tables import events as uploads
from playground.work.history import Event
from playground.work.workspace import Workspace

HANDLERS = {
    "knn": knn.apply,
    "lessons": lessons.apply,
    "id3": id3.apply,
    "compare": compare.apply,
    "practice": practice.apply,
    "uploads": uploads.apply,
}


def apply(workspace: Workspace, event: Event) -> None:
    HANDLERS[event["to"]](workspace, event)
