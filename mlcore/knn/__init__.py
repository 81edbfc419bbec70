"""k-nearest neighbours. Read `textbook.py` first: the rest is the same, but faster.

features.py reads a table, distances/ measures it, search.py finds the near rows, and vote.py
turns them into an answer. estimators.py joins these, and explanation.py keeps the working.
"""

from mlcore.knn.choose_k import AccuracyByK, ErrorByK, accuracy_by_k, error_by_k, leave_one_out
from mlcore.knn.distances import METRICS, Distance, metrics_for
from mlcore.knn.distances.minkowski import NAMED_POWERS
from mlcore.knn.estimators import KNN, KNNClassifier, KNNRegressor
from mlcore.knn.explanation import Explanation, MeanExplanation, Neighbourhood, Ranking
from mlcore.knn.features import Feature, read_features
from mlcore.knn.kdtree import KDNode, KDSearch, KDStep, KDTree
from mlcore.knn.regions import (
    Regions,
    Surface,
    VoteShares,
    ball_outline,
    decision_regions,
    nearest_cells,
    regression_surface,
    vote_shares,
)
from mlcore.knn.scaling import SCALES, Scaling
from mlcore.knn.settings import Settings
from mlcore.knn.ties import TIE_RULES
from mlcore.knn.weights import WEIGHTINGS, Weighting

__all__ = [
    "KNN",
    "METRICS",
    "NAMED_POWERS",
    "SCALES",
    "TIE_RULES",
    "WEIGHTINGS",
    "AccuracyByK",
    "Distance",
    "ErrorByK",
    "Explanation",
    "Feature",
    "KDNode",
    "KDSearch",
    "KDStep",
    "KDTree",
    "KNNClassifier",
    "KNNRegressor",
    "MeanExplanation",
    "Neighbourhood",
    "Ranking",
    "Regions",
    "Scaling",
    "Settings",
    "Surface",
    "VoteShares",
    "Weighting",
    "accuracy_by_k",
    "ball_outline",
    "decision_regions",
    "error_by_k",
    "leave_one_out",
    "metrics_for",
    "nearest_cells",
    "read_features",
    "regression_surface",
    "vote_shares",
]
