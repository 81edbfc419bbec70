"""What the Compare page adds to the KNN scene's points."""

from typing import Annotated, Literal

from pydantic import AfterValidator, Field, NonNegativeInt

from mlcore.checks import one_of
from mlcore.id3 import METHODS
from playground.work.record import Record


class CompareScene(Record):
    rotation: int = Field(default=0, ge=0, le=90)
    stretch: int = Field(default=1, ge=1, le=10)
    method: Annotated[str, AfterValidator(lambda name: one_of(name, "method", METHODS))] = "id3"
    max_depth: int | None = Field(default=None, ge=1)

    beside: Literal["knn", "tree"] = "knn"  # what stands beside the tree's plane
    cuts: NonNegativeInt | None = None  # how many are drawn; None for all
