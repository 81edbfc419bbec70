"""The k-nearest-neighbours classifier."""

from collections.abc import Iterator
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike

from mlcore.errors import InputError
from mlcore.knn import checks
from mlcore.knn.explanation import Explanation, Ranking, Working
from mlcore.knn.neighbours import Search
from mlcore.knn.scaling import SCALES, learn_scaling
from mlcore.knn.vote import TIE_RULES, WEIGHT_POWERS, Candidates, Vote, Voting


class KNNClassifier:
    """Gives a query the class that wins the vote of its k nearest training points."""

    def __init__(
        self,
        k: int = 5,
        p: float = 2,
        weights: str = "uniform",
        scale: str = "none",
        ties: str = "all",
    ) -> None:
        self.k = checks.as_count(k, "k")
        self.p = checks.as_power(p)
        self.weights = checks.as_choice(weights, "weights", WEIGHT_POWERS)
        self.scale = checks.as_choice(scale, "scale", SCALES)
        self.ties = checks.as_choice(ties, "ties", TIE_RULES)

    def fit(self, X: ArrayLike, y: Any) -> Self:
        """Keep the points and learn their scaling. There is nothing else to train."""
        points = checks.as_training_points(X)
        self.classes_, self.codes_ = checks.as_classes(y, len(points))
        self.points_ = points
        self.scaling_ = learn_scaling(points, self.scale)
        self.scaled_points_ = self.scaling_.apply(points)
        self._search = Search(self.scaled_points_, self.p)
        return self

    def predict(self, points: ArrayLike) -> np.ndarray:
        queries = self.as_queries(points)
        winners = np.empty(len(queries), dtype=int)
        for batch, vote in self._votes(queries):
            winners[batch] = vote.winner
        return self.classes_[winners]

    def predict_proba(self, points: ArrayLike) -> np.ndarray:
        """Each class's share of each query's vote, in the order of `classes_`."""
        queries = self.as_queries(points)
        shares = np.empty((len(queries), len(self.classes_)))
        for batch, vote in self._votes(queries):
            shares[batch] = vote.shares.T
        return shares

    def explain(self, point: ArrayLike) -> Explanation:
        return self._working(point).explanation(self.classes_)

    def ranking(self, point: ArrayLike, count: int) -> Ranking:
        """The `count` nearest rows, voters or not, in the order that `explain` uses."""
        return self._working(point).ranking(checks.as_count(count, "count"))

    @property
    def n_features(self) -> int:
        self._require_fit()
        return self.points_.shape[1]

    @property
    def voting(self) -> Voting:
        self._require_fit()
        k = min(self.k, len(self.points_))
        return Voting(k, WEIGHT_POWERS[self.weights], self.ties, self.codes_, len(self.classes_))

    def as_queries(self, points: Any) -> np.ndarray:
        """Raw points, checked to be ones that this model can measure."""
        queries = checks.as_queries(points, self.n_features)
        checks.as_numbers(self.scaling_.apply(queries))
        return queries

    def candidates(self, queries: np.ndarray, k: int) -> Iterator[tuple[np.ndarray, Candidates]]:
        """Batches of query numbers, with rows that include their k nearest and all ties."""
        scaled, rounding = self.scaling_.apply(queries), self.scaling_.rounding(queries)
        return self._search.candidates(scaled, rounding, k, len(self.classes_))

    def _votes(self, queries: np.ndarray) -> Iterator[tuple[np.ndarray, Vote]]:
        voting = self.voting
        return ((batch, voting.hold(near)) for batch, near in self.candidates(queries, voting.k))

    def _working(self, point: ArrayLike) -> Working:
        query = self.as_queries([point])[0]
        return Working(query, self.scaled_points_, self.scaling_, self.p, self.voting)

    def _require_fit(self) -> None:
        if not hasattr(self, "points_"):
            raise InputError("The classifier has no points yet. Call fit first.")
