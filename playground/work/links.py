"""Scenes in addresses: packed whole as `scene=`, or written by hand as `sample=moons&k=7`."""

import base64
import binascii
import hashlib
import zlib

from mlcore import InputError, Limits
from playground.compare import links as compare
from playground.id3 import links as id3
from playground.knn import links as knn
from playground.work.files import from_file, to_json
from playground.work.parameters import Parameters
from playground.work.scene import PAGE_PARTS, Scene

LONGEST_LINK = 8000
MOST_UNPACKED = 2_000_000
READERS = {"knn": knn, "id3": id3, "compare": compare}


def pack(scene: Scene) -> str | None:
    """The text for `?scene=`, or None when the scene is too large for any link."""
    if scene.weight > MOST_UNPACKED or len(content := to_json(scene)) > MOST_UNPACKED:
        return None
    return base64.urlsafe_b64encode(zlib.compress(content)).decode().rstrip("=")


def unpack(text: str, limits: Limits) -> Scene:
    if len(text) > LONGEST_LINK:
        raise InputError(f"A link holds at most {LONGEST_LINK:,} characters. Ask for the file.")
    inflater = zlib.decompressobj()
    try:
        # A lone last character holds no whole byte: it is the sign of a cut, not of damage.
        packed = base64.urlsafe_b64decode(text[: len(text) - (len(text) % 4 == 1)] + "===")
        content = inflater.decompress(packed, MOST_UNPACKED + 1)
    except binascii.Error, zlib.error, ValueError:
        raise InputError("This link is damaged: some of its characters were changed.") from None
    if len(content) > MOST_UNPACKED:
        raise InputError(f"This link unpacks to more than {MOST_UNPACKED // 1_000_000} MB.")
    if not inflater.eof:
        raise InputError("This link is cut off. Copy the whole address, or ask for the file.")
    return from_file(content, limits)


def parameters_of(page: str) -> set[str]:
    """Other pages have short links of their own, but any page opens a packed scene."""
    return {"scene"}.union(*(READERS[part].PARAMETERS for part in PAGE_PARTS.get(page, ())))


def link_among(page: str, parameters: Parameters) -> dict[str, str]:
    known = parameters_of(page)
    return {name: value for name, value in parameters.items() if name in known}


def fingerprint(page: str, link: Parameters) -> str:
    return hashlib.sha256(ascii((page, sorted(link.items()))).encode()).hexdigest()[:12]


def scene_in_link(page: str, parameters: Parameters, limits: Limits) -> Scene | None:
    """The scene that the address of a page asks for, if any."""
    given = link_among(page, parameters)
    packed = unpack(given.pop("scene"), limits) if "scene" in given else None
    if not given:
        return packed
    parts = PAGE_PARTS[page]
    return Scene(
        **{part: READERS[part].read(given, getattr(packed, part, None), limits) for part in parts}
    )
