"""What a short link to Compare adds to one to the plane, such as `rotation=45`."""

from mlcore import Limits
from playground.compare.scene import CompareScene
from playground.work.parameters import Parameters, with_parameters

PARAMETERS = set(CompareScene.setting_paths())


def read(given: Parameters, scene: CompareScene | None, limits: Limits) -> CompareScene:
    return with_parameters(scene or CompareScene(), given)
