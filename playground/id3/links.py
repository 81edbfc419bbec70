"""Short links to a tree, such as `/id3?sample=restaurant&step=2`."""

from mlcore import Limits
from mlcore.data.samples import TABLES
from playground.id3 import edits
from playground.id3.scene import ID3Scene
from playground.work.parameters import Parameters, sample_name, with_parameters

PARAMETERS = {"sample", *ID3Scene.setting_paths()}


def read(given: Parameters, scene: ID3Scene | None, limits: Limits) -> ID3Scene:
    """`scene` is the one that the link holds packed, if any."""
    scene = scene or edits.sample_scene(sample_name(given, TABLES, edits.FIRST_SAMPLE))
    selected = {"selected": given["step"]} if given.get("step", "-1") != "-1" else {}
    return with_parameters(scene, {**selected, **given})
