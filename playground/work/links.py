"""Scenes in addresses: packed whole as `scene=`, or written by hand as `sample=moons&k=7`."""

import base64
import binascii
import hashlib
import zlib
from collections.abc import Mapping

from mlcore import InputError, Limits
from mlcore.data.generators import GENERATORS
from mlcore.data.samples import TABLES
from playground.id3 import edits as id3_edits
from playground.id3.scene import ID3Scene
from playground.knn import edits, samples
from playground.knn.scene import KnnScene
from playground.work.files import from_file, to_file
from playground.work.record import Record, Seed
from playground.work.scene import CompareScene, Scene

LONGEST_LINK = 8000
MOST_UNPACKED = 2_000_000

KNN_SETTINGS = {
    *("k", "p", "weights", "scale", "ties", "test_percent", "test_seed"),
    *("snap", "shading", "cells", "mark_errors", "panel", "step", "code"),
}
TREE_SETTINGS = {
    *("criterion", "max_depth", "stop_at_zero_gain", "notation", "panel", "working", "step"),
    *("selected", "window", "window_seed", "test_percent", "test_seed", "folds", "strict"),
}


class Recipe(Record):
    size: int = 200
    noise: float = 0.3
    seed: Seed = 0


LINK_PARAMETERS = {
    *("scene", "sample", "query"),
    *(KNN_SETTINGS | TREE_SETTINGS),
    *(Recipe.model_fields | CompareScene.model_fields),
}


def pack(scene: Scene) -> str | None:
    """The text for `?scene=`, or None when the scene is too large for any link."""
    if scene.weight > MOST_UNPACKED or len(content := to_file(scene)) > MOST_UNPACKED:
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
    except (binascii.Error, zlib.error, ValueError):
        raise InputError("This link is damaged: some of its characters were changed.") from None
    if len(content) > MOST_UNPACKED:
        raise InputError(f"This link unpacks to more than {MOST_UNPACKED // 1_000_000} MB.")
    if not inflater.eof:
        raise InputError("This link is cut off. Copy the whole address, or ask for the file.")
    return from_file(content, limits)


def parameters_of(page: str) -> set[str]:
    """Other pages have short links of their own, but any page opens a packed scene."""
    return LINK_PARAMETERS if page in ("knn", "id3", "compare") else {"scene"}


def link_among(page: str, parameters: Mapping[str, str]) -> dict[str, str]:
    return {name: value for name, value in parameters.items() if name in parameters_of(page)}


def fingerprint(page: str, link: Mapping[str, str]) -> str:
    return hashlib.sha256(ascii((page, sorted(link.items()))).encode()).hexdigest()[:12]


def scene_in_link(page: str, parameters: Mapping[str, str], limits: Limits) -> Scene | None:
    """The scene that the address of a page asks for, if any."""
    given = link_among(page, parameters)
    if not given:
        return None
    packed = unpack(given.pop("scene"), limits) if "scene" in given else None
    if packed and not given:
        return packed
    if page == "id3":
        return Scene(id3=_id3_in_link(given, packed.id3 if packed else None))
    compare = (packed and packed.compare) or CompareScene()
    compare = compare.but(**_among(given, set(CompareScene.model_fields)))
    knn = _knn_in_link(given, packed.knn if packed else None, limits)
    return Scene(knn=knn, compare=compare if page == "compare" else None)


def _knn_in_link(given: dict[str, str], scene: KnnScene | None, limits: Limits) -> KnnScene:
    if scene is None:
        name = _sample_name(given, samples.SAMPLES, samples.FIRST_SAMPLE)
        scene = samples.sample_scene(name)
        if name in GENERATORS and (asked := _among(given, set(Recipe.model_fields))):
            recipe = Recipe.checked(asked)
            if recipe.size > limits.points:
                raise InputError(f"The plane holds at most {limits.points:,} points.")
            scene = samples.generated(name, recipe.size, recipe.noise, recipe.seed)
    scene = scene.but(**_among(given, KNN_SETTINGS))
    return edits.type_query(scene, given["query"]) if "query" in given else scene


def _id3_in_link(given: dict[str, str], scene: ID3Scene | None) -> ID3Scene:
    scene = scene or id3_edits.sample_scene(_sample_name(given, TABLES, id3_edits.FIRST_SAMPLE))
    settings = _among(given, TREE_SETTINGS)
    return scene.but(**{"selected": settings.get("step", scene.selected)} | settings)


def _sample_name(given: dict[str, str], known: Mapping[str, object], otherwise: str) -> str:
    name = given.get("sample", otherwise).lower()
    if name not in known:
        raise InputError(f"There is no sample called {name[:40]}. Try one of {', '.join(known)}.")
    return name


def _among(given: dict[str, str], names: set[str]) -> dict[str, str]:
    return {name: value.lower() for name, value in given.items() if name in names}
