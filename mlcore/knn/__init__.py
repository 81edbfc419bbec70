"""k-nearest neighbours: the distance, the vote, the regions and the choice of k."""

from mlcore.knn.accuracy import AccuracyByK, accuracy_by_k, leave_one_out
from mlcore.knn.ball import ball_outline
from mlcore.knn.classifier import KNNClassifier
from mlcore.knn.explanation import Explanation, Ranking
from mlcore.knn.regions import Regions, VoteShares, decision_regions, nearest_cells, vote_shares
from mlcore.knn.scaling import Scaling

__all__ = [
    "AccuracyByK",
    "Explanation",
    "KNNClassifier",
    "Ranking",
    "Regions",
    "Scaling",
    "VoteShares",
    "accuracy_by_k",
    "ball_outline",
    "decision_regions",
    "leave_one_out",
    "nearest_cells",
    "vote_shares",
]
