"""The working behind one answer."""

from collections.abc import Callable, Hashable
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Literal

import numpy as np

from mlcore.knn.distances.base import Distance, Equation, Pair
from mlcore.knn.ties import SMALLEST, Candidates, kth_smallest
from mlcore.knn.vote import Averaging, Election, Voting
from mlcore.spelling import spell

SettledBy = Literal["nearest", "row"] | None


@dataclass(frozen=True, eq=False)
class Ranking:
    """Training rows, nearest first. Rows at tied distances come in table order."""

    rows: np.ndarray
    distances: np.ndarray
    _distance: Distance
    _query: np.ndarray

    @cached_property
    def cells(self) -> np.ndarray:
        """The rows' own numbers and categories."""
        features = self._distance.features
        cells = [[f.decode(v) for f, v in zip(features, row, strict=True)] for row in self._points]
        return np.array(cells, object)

    @cached_property
    def scaled_points(self) -> np.ndarray:
        return self._distance.scaling.apply(self._points)

    @cached_property
    def differences(self) -> np.ndarray:
        return self._distance.differences(self._query, self._points)

    @cached_property
    def parts(self) -> np.ndarray:
        """Each column's part in each distance."""
        return self._distance.parts(self._query, self._points)

    def working(
        self, place: int, given: Callable[[float], str], result: Callable[[float], str]
    ) -> list[Equation]:
        """One distance in TeX, with numbers from the table and computed ones written as asked."""
        point, distance = self._distance.rows[self.rows[place]], float(self.distances[place])
        return self._distance.working(Pair(self._query, point, distance, given, result))

    @property
    def _points(self) -> np.ndarray:
        return self._distance.rows[self.rows]


@dataclass(frozen=True, eq=False)
class Neighbourhood:
    """One query's voters. Arrays about them have an entry for each, nearest first."""

    query: np.ndarray
    scaled_query: np.ndarray
    voters: Ranking
    weights: np.ndarray
    radius: float  # the k-th nearest distance
    k: int  # at most the number of points
    tied_at_edge: np.ndarray  # the rows tied with the k-th nearest, if more than fit in k
    exact_match: bool  # points at distance zero took a weighted vote
    rescaled: bool  # the weights are too small to write, so each is divided by the nearest's
    notes: tuple[str, ...]  # on any special rule of the distance that was needed

    @property
    def neighbours(self) -> np.ndarray:
        return self.voters.rows

    @property
    def distances(self) -> np.ndarray:
        return self.voters.distances

    @property
    def scaled_points(self) -> np.ndarray:
        return self.voters.scaled_points

    @property
    def differences(self) -> np.ndarray:
        return self.voters.differences


@dataclass(frozen=True, eq=False)
class Explanation(Neighbourhood):
    labels: np.ndarray
    tally: dict[Any, float]  # the winner first, then by falling total
    label: Any
    tied_classes: tuple[Hashable, ...]
    settled_by: SettledBy


@dataclass(frozen=True, eq=False)
class MeanExplanation(Neighbourhood):
    values: np.ndarray
    value: float


class Measurement:
    """One query measured against every training point."""

    def __init__(self, cells: list, query: np.ndarray, distance: Distance, voting: Voting) -> None:
        self.cells, self.query, self.distance, self.voting = cells, query, distance, voting
        self.distances = distance.between(distance.points, distance.place(query[None])).astype(
            float
        )
        rows, tolerance = np.arange(len(self.distances)), distance.tolerance(query[None])
        self.near = Candidates.among(rows[:, None], self.distances[:, None], voting.k, tolerance)
        self.voters = voting.voters(self.near)

    def ranking(self, count: int) -> Ranking:
        last = kth_smallest(self.distances, min(count, len(self.distances)))
        rows = np.flatnonzero(self.distances <= last + 2 * self.near.tolerance(last))
        rows = self._nearest_first(rows)
        rows = rows[np.argsort(~self.voters[rows, 0], kind="stable")[:count]]
        return Ranking(rows, self.distances[rows], self.distance, self.query)

    def voters_among(self, rows: np.ndarray) -> np.ndarray:
        """Who would vote if there were only these rows, nearest first."""
        if len(rows) > (k := self.voting.k):
            distances = self.distances[rows, None]
            near = Candidates.among(rows[:, None], distances, k, self.near.tolerance)
            rows = rows[self.voting.voters(near)[:, 0]]
        return self._nearest_first(rows)

    def _nearest_first(self, rows: np.ndarray) -> np.ndarray:
        rows = rows[np.argsort(self.distances[rows])]
        distances = self.distances[rows]
        steps_up = np.diff(distances, prepend=0) > self.near.tolerance(distances)
        return rows[np.lexsort((rows, steps_up.cumsum()))]

    def neighbourhood(self) -> Neighbourhood:
        near, voting = self.near, self.voting
        voters = self.ranking(int(self.voters.sum()))
        exact_match = bool(voting.exact_matches(near, self.voters).any())
        weights, plain = voting.weights(near, self.voters), voting.weight_at(voters.distances, 0)
        weights = weights[voters.rows, 0].astype(float)
        rescaled = bool(plain.max() < min(SMALLEST, weights.max()))
        reached, numeric = near.within_reach(), self.distance.numeric
        cells = [
            float(value) if is_number else spell(cell)
            for value, cell, is_number in zip(self.query, self.cells, numeric, strict=True)
        ]
        return Neighbourhood(
            query=np.array(cells, float if numeric.all() else object),
            scaled_query=self.distance.scaling.apply(self.query),
            voters=voters,
            weights=weights if exact_match or rescaled else plain,
            radius=float(near.radius[0]),
            k=voting.k,
            tied_at_edge=np.flatnonzero(reached & ~near.inside() & (reached.sum() > voting.k)),
            exact_match=exact_match,
            rescaled=rescaled,
            notes=tuple(self.distance.notes(map(str, cells), self.query)),
        )


def explain_vote(measurement: Measurement, election: Election, classes: np.ndarray) -> Explanation:
    around, vote = measurement.neighbourhood(), election.count_votes(measurement.near)
    codes, names = election.targets[around.neighbours], classes.tolist()
    totals, leaders, winner = np.bincount(codes, around.weights), vote.leaders[:, 0], vote.winner[0]
    standings = sorted(dict.fromkeys(codes.tolist()), key=lambda c: (c != winner, -totals[c]))
    tied = [code for code in standings if leaders[code]] if leaders.sum() > 1 else []
    nearest = measurement.near.nearest_of(measurement.voters & vote.leaders[election.targets])
    by_nearest = len(np.unique(election.targets[nearest[:, 0]])) == 1
    return Explanation(
        **vars(around),
        labels=classes[codes],
        tally={names[code]: float(totals[code]) for code in standings},
        label=names[winner],
        tied_classes=tuple(names[code] for code in tied),
        settled_by=("nearest" if by_nearest else "row") if tied else None,
    )


def explain_mean(measurement: Measurement, averaging: Averaging) -> MeanExplanation:
    around, (value,) = measurement.neighbourhood(), averaging.answer(measurement.near)
    values = averaging.targets[around.neighbours]
    return MeanExplanation(**vars(around), values=values, value=float(value))
