"""What a lesson's plane reports. Only its queries move."""

from playground.knn import edits
from playground.knn.scene import KnnScene
from playground.lessons.files import lesson_files
from playground.work.history import Event
from playground.work.workspace import Workspace


def apply(workspace: Workspace, event: Event) -> None:
    course = workspace.lessons.now
    file, progress = lesson_files().get(course.current), course.begun.get(course.current)
    if file and progress and event["type"] == "move_query":
        scene = file.open(workspace.limits).start_at(progress)
        if isinstance(scene, KnnScene):
            moved = edits.move_query(scene, event["id"], event["at"])
            workspace.lessons.now = course.with_progress(queries=moved.queries)
