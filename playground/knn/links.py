"""Short links to the plane, such as `?sample=moons&k=7&query=1,2`."""

from mlcore import InputError, Limits
from playground.knn import edits, samples
from playground.knn.scene import KnnScene
from playground.work.parameters import Parameters, sample_name, with_parameters
from playground.work.record import Record, Seed


class Recipe(Record):
    size: int = 200
    noise: float = 0.3
    seed: Seed = 0


PARAMETERS = {"sample", "query", *Recipe.setting_paths(), *KnnScene.setting_paths()}


def read(given: Parameters, scene: KnnScene | None, limits: Limits) -> KnnScene:
    """`scene` is the one that the link holds packed, if any."""
    scene = with_parameters(scene or _sample(given, limits), given)
    return edits.type_query(scene, given["query"]) if "query" in given else scene


def _sample(given: Parameters, limits: Limits) -> KnnScene:
    name = sample_name(given, samples.SAMPLES, samples.FIRST_SAMPLE)
    if name not in samples.SHAPES or given.keys().isdisjoint(Recipe.setting_paths()):
        return samples.sample_scene(name)
    recipe = with_parameters(Recipe(), given)
    if recipe.size > limits.points:
        raise InputError(f"The plane holds at most {limits.points:,} points.")
    return samples.generated(name, recipe.size, recipe.noise, recipe.seed)
