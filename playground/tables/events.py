"""What an upload box reports."""

from mlcore import InputError
from playground.work.history import Event
from playground.work.host import upload_size
from playground.work.workspace import Workspace


def apply(workspace: Workspace, event: Event) -> None:
    """The browser has stopped a file for its size."""
    raise InputError(
        f"{event['name'][:200]} is {upload_size(event['bytes'])}, and a file may be at most "
        f"{workspace.limits.megabytes} MB. Save fewer rows or columns, and upload that."
    )
