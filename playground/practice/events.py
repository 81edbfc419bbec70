"""What the grid of cells reports."""

from playground.work.history import Event
from playground.work.workspace import Workspace


def apply(workspace: Workspace, event: Event) -> None:
    attempt = workspace.practice.now.attempt_at(event["exercise"])
    colours = attempt.colours | {event["cell"]: event["class"]}
    workspace.practice.set(attempt=attempt.but(colours=colours))
