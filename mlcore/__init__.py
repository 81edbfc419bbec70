"""The mathematics of k-nearest neighbours and ID3. Every result keeps its working."""

from mlcore.data.reading import ReadOptions, Table, parse_number, read_new_rows, read_table
from mlcore.data.writing import write_csv
from mlcore.errors import InputError
from mlcore.id3 import (
    C45Classifier,
    CARTClassifier,
    CARTRegressor,
    ID3Classifier,
    entropy,
    grow_by_windowing,
    information_gain,
    prune,
    prune_chi_square,
    prune_cost_complexity,
    prune_pessimistic,
)
from mlcore.knn import KNNClassifier, KNNRegressor, accuracy_by_k, decision_regions, error_by_k
from mlcore.limits import Limits

__all__ = [
    "C45Classifier",
    "CARTClassifier",
    "CARTRegressor",
    "ID3Classifier",
    "InputError",
    "KNNClassifier",
    "KNNRegressor",
    "Limits",
    "ReadOptions",
    "Table",
    "accuracy_by_k",
    "decision_regions",
    "entropy",
    "error_by_k",
    "grow_by_windowing",
    "information_gain",
    "parse_number",
    "prune",
    "prune_chi_square",
    "prune_cost_complexity",
    "prune_pessimistic",
    "read_new_rows",
    "read_table",
    "write_csv",
]
