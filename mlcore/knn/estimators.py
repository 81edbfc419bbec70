"""The k-nearest-neighbours classifier and regressor."""

from abc import abstractmethod
from collections.abc import Callable
from dataclasses import dataclass, replace
from inspect import signature
from typing import Any, Self

import numpy as np

from mlcore.checks import whole_number
from mlcore.errors import InputError
from mlcore.estimator import Classifier, Estimator, Regressor, as_classes, as_values
from mlcore.knn.distances import METRICS, Distance
from mlcore.knn.duplicates import stand_ins
from mlcore.knn.explanation import (
    Explanation,
    MeanExplanation,
    Measurement,
    Neighbourhood,
    Ranking,
    explain_mean,
    explain_vote,
)
from mlcore.knn.features import Feature, column_names, query_columns, read_rows
from mlcore.knn.scaling import Scaling
from mlcore.knn.search import Search
from mlcore.knn.settings import Settings
from mlcore.knn.ties import Candidates
from mlcore.knn.vote import Averaging, Election, Voting
from mlcore.knn.weights import WEIGHTINGS


@dataclass(frozen=True, eq=False)
class _Training:
    features: tuple[Feature, ...]
    named: bool
    rows: np.ndarray  # encoded
    targets: np.ndarray  # numbers, or positions among the classes


class KNN(Estimator):
    """Takes the fields of `Settings`. Nothing is trained, so they may change after `fit` too."""

    __signature__ = signature(Settings)
    settings: Settings

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        self.settings = Settings(*args, **kwargs)
        self._training: _Training | None = None
        self._kept: dict[str, tuple[Any, Any]] = {}

    def __getattr__(self, name: str) -> Any:
        if name in Settings.__match_args__:
            return getattr(self.settings, name)
        raise AttributeError(f"{type(self).__name__} has no attribute {name}")

    def __setattr__(self, name: str, value: Any) -> None:
        if name in Settings.__match_args__:
            name, value = "settings", replace(self.settings, **{name: value})
        super().__setattr__(name, value)

    def __getstate__(self) -> dict[str, Any]:
        return vars(self) | {"_kept": {}}

    def __sklearn_is_fitted__(self) -> bool:
        return self._training is not None

    def but(self, **changes: Any) -> Self:
        """A copy with other settings, which shares all the work that they leave valid."""
        other = type(self)()
        vars(other).update(vars(self))
        return other.set_params(**changes)

    def fit(self, X: Any, y: Any) -> Self:
        """Keep the rows and learn their scaling."""
        features, rows = read_rows(X)
        targets = self._read_targets(y, len(rows))
        self._training = _Training(features, column_names(X) is not None, rows, targets)
        self._kept = {}
        _ = self.distance_  # which refuses columns that it does not fit
        return self

    def predict(self, X: Any) -> np.ndarray:
        return self.decode(self._for_each(X, lambda voting, near: voting.answer(near)))

    @abstractmethod
    def explain(self, point: Any) -> Neighbourhood: ...

    def ranking(self, point: Any, count: int) -> Ranking:
        """The `count` nearest rows, voters or not, in the order that `explain` uses."""
        return self.measure(point).ranking(whole_number(count, "count"))

    def distances(self, point: Any) -> np.ndarray:
        """From one query to every training row, in table order."""
        return self.measure(point).distances

    @property
    def features_(self) -> tuple[Feature, ...]:
        return self._fitted.features

    @property
    def points_(self) -> np.ndarray:
        """The training rows. A category is its position in its feature's `categories`."""
        return self._fitted.rows

    @property
    def n_rows_(self) -> int:
        return len(self.points_)

    @property
    def scaling_(self) -> Scaling:
        return self.distance_.scaling

    @property
    def distance_(self) -> Distance:
        metric, p, scale = METRICS[self.settings.metric], self.settings.p, self.settings.scale
        return self._keep(
            "distance", (metric, p, scale), lambda: metric(self.features_, self.points_, p, scale)
        )

    # The rest serves this package's other modules.

    @property
    @abstractmethod
    def voting(self) -> Voting: ...

    def encode(self, X: Any) -> np.ndarray:
        columns = query_columns(X, self.features_, self._fitted.named)
        return np.array(list(map(Feature.encode, self.features_, columns, strict=True))).T

    def decode(self, answers: np.ndarray) -> np.ndarray:
        return answers

    def measure(self, point: Any) -> Measurement:
        columns = query_columns([point], self.features_, self._fitted.named)
        cells = [next(iter(column)) for column in columns]
        return Measurement(cells, self.encode([cells])[0], self.distance_, self.voting)

    def stand_ins(self, keep: int) -> np.ndarray:
        """Identical rows after the k-th change no k-th distance, so the k-th can vote for them."""
        kinds = self._fitted.targets if self.kind == "classifier" else None
        return self._keep("stand-ins", keep, lambda: stand_ins(self.points_, keep, kinds))

    def search(self, keep: int) -> Search:
        """A search of the rows that stand for the others."""
        rows = np.flatnonzero(self.stand_ins(keep) == np.arange(self.n_rows_))
        distance = self.distance_
        return self._keep("search", (distance, len(rows)), lambda: Search(distance, rows))

    def _for_each(self, X: Any, ask: Callable[[Any, Candidates], np.ndarray]) -> np.ndarray:
        """What `ask` makes of each query's candidates. Identical queries are asked once."""
        queries, k = self.encode(X), self.voting.k
        voting = self.voting.through(self.stand_ins(k))
        asked, same_as = np.unique(stand_ins(queries, 1), return_inverse=True)
        found = self.search(k).candidates(queries[asked], k, voting.n_totals)
        parts = [(batch, ask(voting, near)) for batch, near in found]
        if not parts:
            return voting.targets[:0]
        batches, answers = map(np.concatenate, zip(*parts, strict=True))
        return answers[np.argsort(batches)[same_as]]

    @abstractmethod
    def _read_targets(self, y: Any, n_rows: int) -> np.ndarray: ...

    @property
    def _rules(self) -> dict[str, Any]:
        return {
            "k": min(int(self.settings.k), self.n_rows_),
            "weighting": WEIGHTINGS[self.settings.weights],
            "bandwidth": float(self.settings.bandwidth),
            "ties": self.settings.ties,
            "targets": self._fitted.targets,
        }

    @property
    def _fitted(self) -> _Training:
        if self._training is None:
            raise InputError(f"The {self.kind} has no points yet. Call fit first.")
        return self._training

    def _keep(self, name: str, key: Any, make: Callable[[], Any]) -> Any:
        """Made again only when what it rests on has changed."""
        kept = self._kept.get(name)
        if kept is None or kept[0] != key:
            kept = self._kept[name] = key, make()
        return kept[1]


class KNNClassifier(KNN, Classifier):
    """Gives a query the class that wins the vote of its k nearest training rows."""

    classes_: np.ndarray

    def predict_proba(self, X: Any) -> np.ndarray:
        """Each class's share of each query's vote, in the order of `classes_`."""
        shares = self._for_each(X, lambda election, near: election.count_votes(near).shares.T)
        return shares.reshape(-1, len(self.classes_))

    def explain(self, point: Any) -> Explanation:
        return explain_vote(self.measure(point), self.voting, self.classes_)

    @property
    def voting(self) -> Election:
        return Election(**self._rules, n_classes=len(self.classes_))

    def decode(self, answers: np.ndarray) -> np.ndarray:
        return self.classes_[answers]

    def _read_targets(self, y: Any, n_rows: int) -> np.ndarray:
        self.classes_, codes = as_classes(y, n_rows)
        return codes


class KNNRegressor(KNN, Regressor):
    """Gives a query the weighted mean of the targets of its k nearest training rows."""

    def explain(self, point: Any) -> MeanExplanation:
        return explain_mean(self.measure(point), self.voting)

    @property
    def voting(self) -> Averaging:
        return Averaging(**self._rules)

    def _read_targets(self, y: Any, n_rows: int) -> np.ndarray:
        return as_values(y, n_rows)
