"""ID3, C4.5 and CART. Each is one engine under other settings."""

from collections.abc import Collection
from dataclasses import dataclass, fields, replace
from typing import Any, ClassVar, NamedTuple

import numpy as np

from mlcore.errors import InputError
from mlcore.estimator import Classifier, Regressor
from mlcore.id3.decision_tree import DecisionTree
from mlcore.id3.settings import Forced, Settings


class Method(NamedTuple):
    name: str
    title: str
    description: str
    settings: Settings


METHODS = {
    method.name: method
    for method in [
        Method("id3", "ID3", "Information gain, and a branch for each value.", Settings()),
        Method(
            "c45",
            "C4.5",
            "Gain ratio, fractional missing values and pessimistic pruning, as in Weka's J48.",
            Settings("c45", missing="fractional", min_samples_leaf=2, confidence=0.25, codes=False),
        ),
        Method(
            "cart",
            "CART",
            "Two branches at every test, by the Gini index, or by the variance of a number.",
            Settings("gini", splits="binary", codes=False),
        ),
    ]
}


@dataclass(eq=False, repr=False)
class _AnyTree(DecisionTree):
    settings: Settings


class TreeClassifier(_AnyTree, Classifier):
    """A tree of classes with any settings."""

    def predict_proba(self, frame: Any) -> np.ndarray:
        return self._class_shares(frame)


class TreeRegressor(_AnyTree, Regressor):
    """A regression tree with any settings."""


def learner(settings: Settings) -> TreeClassifier | TreeRegressor:
    return TreeRegressor(settings) if settings.regression else TreeClassifier(settings)


@dataclass(eq=False, repr=False)
class _MethodTree(DecisionTree):
    """Its parameters are those of its method's settings that can be changed."""

    preset: ClassVar[Settings]

    def __post_init__(self) -> None:
        self._checked_settings()

    def _checked_settings(self) -> Settings:
        settings = replace(self.preset, **{f.name: getattr(self, f.name) for f in fields(self)})
        if settings.regression != self.preset.regression:
            raise InputError(
                f"{type(self).__name__} predicts classes, and {settings.criterion} is a criterion "
                "for numbers. Use CARTRegressor."
            )
        return settings

    settings = property(_checked_settings)


class _MethodClassifier(_MethodTree, Classifier):
    predict_proba = TreeClassifier.predict_proba


@dataclass(eq=False, repr=False)
class ID3Classifier(_MethodClassifier):
    preset = METHODS["id3"].settings

    criterion: str = "gain"
    stop_at_zero_gain: bool = False
    max_depth: int | None = None
    numeric: Collection[str] | None = None
    forced: Forced | None = None
    splits: str = "multiway"
    missing: str = "branch"
    min_samples_split: int = 2
    min_samples_leaf: int = 1


@dataclass(eq=False, repr=False)
class C45Classifier(_MethodClassifier):
    preset = METHODS["c45"].settings

    min_samples_leaf: int = 2
    confidence: float | None = 0.25
    max_depth: int | None = None
    numeric: Collection[str] | None = None
    forced: Forced | None = None


@dataclass(eq=False, repr=False)
class _CART(_MethodTree):
    max_depth: int | None = None
    min_samples_split: int = 2
    min_samples_leaf: int = 1
    ccp_alpha: float = 0
    missing: str = "branch"
    numeric: Collection[str] | None = None
    forced: Forced | None = None


class CARTClassifier(_CART, _MethodClassifier):
    preset = METHODS["cart"].settings


class CARTRegressor(_CART, Regressor):
    preset = replace(METHODS["cart"].settings, criterion="variance")
