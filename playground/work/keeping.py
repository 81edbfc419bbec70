"""The copy of the scene that the visitor's tab keeps, and what is too large for it."""

from typing import Any

from playground.id3.scene import ID3Scene
from playground.tables.source import Source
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
    if "knn" not in kept:
        lost["knn"] = {"title": workspace.knn.now.title}
    if "id3" not in kept:
        tree = workspace.id3.now
        bare = tree.but(source=tree.source.but(content=b""), test_file=None)
        digest = workspace.memory.get("digest", tree.source, lambda: tree.source.digest)
        settings = bare.model_dump(mode="json")
        lost["id3"] = {"title": tree.source.name, "file": digest, "settings": settings}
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


def as_it_was(workspace: Workspace, source: Source) -> ID3Scene | None:
    """The lost tree, with its settings, if this is the very file that it was grown from."""
    if not is_lost(workspace, "id3") or workspace.lost["id3"]["file"] != source.digest:
        return None
    tree = ID3Scene.checked(workspace.lost["id3"]["settings"])
    return tree.but(source=tree.source.but(content=source.content))
