"""The application around mlcore."""

from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from playground.document.notebook import Shown


def show(model: Any, *given: Any, **options: Any) -> "Shown":
    """In a notebook, draw a fitted model's tree or regions, with the working.

    A tree takes `working` and `notation`; KNN takes `query` and `axes`.
    """
    # Imported here, so that importing any part of the package does not load both labs.
    from mlcore import InputError
    from mlcore.id3 import DecisionTree
    from mlcore.knn import KNN
    from playground.id3 import notebook as id3
    from playground.knn import notebook as knn

    if isinstance(model, KNN):
        return knn.show(model, *given, **options)
    if isinstance(model, DecisionTree):
        return id3.show(model, *given, **options)
    raise InputError(f"show draws mlcore's trees and KNN models, not a {type(model).__name__}.")
