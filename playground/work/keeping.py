"""The work as its tab keeps it: every history of the workspace, with its last few steps."""

from typing import Any

from mlcore import InputError
from playground.work.history import History, Step, latest
from playground.work.pieces import Sealed, Stored, Unpacker
from playground.work.scene import VERSION
from playground.work.workspace import Workspace

MOST_STEPS = 5
MOST_STEP_BYTES = 2_000_000
DAMAGE = (KeyError, TypeError, ValueError)


def copy_of(workspace: Workspace) -> dict[str, Any]:
    def last(steps: list[Step]) -> list[Any]:
        few = latest(steps, MOST_STEPS, MOST_STEP_BYTES)
        return [(step.record, step.changed, step.maker) for step in few]

    def kept(history: History[Any]) -> dict[str, Any]:
        return {
            "now": history.now,
            "maker": history.maker,
            "link": history.link,
            "past": last(history.past),
            "future": last(history.future),
        }

    histories = {name: kept(history) for name, history in workspace.histories.items()}
    return {"version": VERSION, "histories": histories}


def restore(workspace: Workspace, key: str, root: str, pieces: dict[str, Sealed]) -> None:
    """Take back all that can be read, in place of all that the workspace has."""
    # A table is kept with its file, in each lab, and again for the work that it covers.
    unpacker = Unpacker(key, pieces, most_bytes=(80 + 16 * workspace.limits.megabytes) * 2**20)
    faults = []
    try:
        stored = unpacker.value(root)["histories"]
    except DAMAGE as error:
        raise _refusal(error) from None
    for name in workspace.histories.keys() & stored.keys():
        try:
            _restore(workspace, workspace.history(name), stored[name], unpacker)
        except DAMAGE as error:
            faults.append(error)
    if faults:
        raise _refusal(faults[0])


def _restore(
    workspace: Workspace, history: History[Any], stored: dict[str, Any], unpacker: Unpacker
) -> None:
    def record(piece: Stored) -> Any:
        return workspace.within_limits(unpacker.record(type(history.now), piece))

    def steps(side: str) -> list[Step]:
        return [Step(record(piece), how and tuple(how), by) for piece, how, by in stored[side]]

    history.now, history.past, history.future = record(stored["now"]), [], []
    history.maker, history.link = stored["maker"], stored["link"]
    history.past, history.future = steps("past"), steps("future")


def _refusal(error: Exception) -> InputError:
    cause = error if isinstance(error, InputError) else "The browser has lost or damaged its copy."
    return InputError(f"Some of your earlier work could not be restored. {cause}")
