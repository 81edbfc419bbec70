"""The application around mlcore."""

from typing import Any

# Lazy, so that importing any part of the package does not load both labs.
lazy from mlcore import InputError
lazy from mlcore.id3 import DecisionTree
lazy from mlcore.knn import KNN
lazy from playground.document.notebook import Shown
lazy from playground.id3.notebook import show as show_tree
lazy from playground.knn.notebook import show as show_knn


def show(model: Any, *given: Any, **options: Any) -> Shown:
    """In a notebook, draw a fitted model's tree or regions, with the working.

    A tree takes `working` and `notation`; KNN takes `query` and `axes`.
    """
    if isinstance(model, KNN):
        return show_knn(model, *given, **options)
    if isinstance(model, DecisionTree):
        return show_tree(model, *given, **options)
    raise InputError(f"show draws mlcore's trees and KNN models, not a {type(model).__name__}.")
