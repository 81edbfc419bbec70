"""The mathematics of k-nearest neighbours and ID3. Every result keeps its working."""

from mlcore.data.reading import ReadOptions, Table, parse_number, read_new_rows, read_table
from mlcore.data.writing import write_csv
from mlcore.errors import InputError
from mlcore.id3 import ID3Classifier, entropy, grow_by_windowing, information_gain, prune
from mlcore.knn import KNNClassifier, accuracy_by_k, decision_regions
from mlcore.limits import Limits

__all__ = [
    "ID3Classifier",
    "InputError",
    "KNNClassifier",
    "Limits",
    "ReadOptions",
    "Table",
    "accuracy_by_k",
    "decision_regions",
    "entropy",
    "grow_by_windowing",
    "information_gain",
    "parse_number",
    "prune",
    "read_new_rows",
    "read_table",
    "write_csv",
]
