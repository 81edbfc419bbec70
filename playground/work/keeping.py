"""The copy of the scene that the visitor's tab keeps, and what is too large for it."""

from typing import Any

from playground.work.scene import Scene
from playground.work.workspace import PARTS, Workspace

# Browsers give a site about five million characters, and each part goes in as base64.
MOST_KEPT = 1_700_000


def is_kept(workspace: Workspace, part: str) -> bool:
    return workspace.history(part).now.weight <= MOST_KEPT


def copy_for_tab(workspace: Workspace) -> dict[str, Any]:
    """The parts that fit. Of the others, what is needed to ask for them again."""
    kept = [part for part in PARTS if is_kept(workspace, part)]
    lost = {part: value for part, value in workspace.lost.items() if is_lost(workspace, part)}
    lost |= {part: {"title": workspace.history(part).now.title} for part in {*PARTS} - {*kept}}
    scene = workspace.scene(*kept).model_dump()
    return {"scene": scene, "lost": lost, "followed": workspace.followed}


def restore(workspace: Workspace, copy: dict[str, Any], returning: bool) -> None:
    """A visitor who returns, by a reload or by Back, has not asked for the link again."""
    followed = list(copy["followed"])
    workspace.restore(Scene.from_stored(copy["scene"]), returning and workspace.link in followed)
    workspace.followed = list(dict.fromkeys(followed + workspace.followed))
    workspace.lost = dict(copy["lost"])


def is_lost(workspace: Workspace, part: str) -> bool:
    """Whether a part was too large to restore, and nothing has taken its place."""
    return part in workspace.lost and not workspace.history(part).past
