"""The link in the address bar: when it is opened, and when it no longer describes the work."""

from playground.work import links
from playground.work.parameters import Parameters
from playground.work.workspace import Workspace

MOST_LINKS = 50


def follow(workspace: Workspace, page: str, address: Parameters) -> None:
    """Open what the address asks for.

    Back and a reload lead to old addresses. So a link opens a second time only over another
    link's scene that has not been touched.
    """
    hide = _hidden(address)
    workspace.page, workspace.bare_address = page, "controls" in hide
    name, known = _fingerprint(page, address), workspace.opened.now.links
    if name is None:
        return
    if name in known:
        marks = {workspace.history(part).link for part in known[name]}
        if None in marks or marks <= {name}:
            return
    _remember(workspace, name, ())  # a bad link is refused once
    scene = links.scene_in_link(page, address, workspace.limits)
    if scene:
        workspace.open(scene, "app")
        _remember(workspace, name, scene.parts)
        for part in scene.parts:
            workspace.history(part).link = name
    if "answers" in hide:
        workspace.hide(scene.parts if scene else [page], ["answers"])


def forget(workspace: Workspace, page: str, address: Parameters) -> None:
    """Let the address be opened again, since the visitor has asked for it anew."""
    name, known = _fingerprint(page, address), workspace.opened.now.links
    workspace.opened.set(links={other: known[other] for other in known if other != name})


def corrections(workspace: Workspace, page: str, address: Parameters) -> dict[str, str | None]:
    """The parameters to change, or with None to drop, once the work has moved on from a link."""
    name = _fingerprint(page, address)
    parts = workspace.opened.now.links.get(name or "", ())
    if all(workspace.history(part).link == name for part in parts):
        return {}
    still_hidden = ",".join(hidden for hidden in _hidden(address) if hidden != "answers")
    return {**dict.fromkeys(links.link_among(page, address)), "hide": still_hidden or None}


def _hidden(address: Parameters) -> list[str]:
    return address.get("hide", "").split(",")


def _fingerprint(page: str, address: Parameters) -> str | None:
    link = links.link_among(page, address)
    if "answers" in _hidden(address):
        link["hide"] = "answers"
    return links.fingerprint(page, link) if link else None


def _remember(workspace: Workspace, name: str, parts: tuple[str, ...]) -> None:
    earlier = [*workspace.opened.now.links.items()][-MOST_LINKS:]
    workspace.opened.set(links=dict(earlier) | {name: parts})
