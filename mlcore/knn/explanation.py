"""The working behind one answer."""

from collections.abc import Hashable
from dataclasses import dataclass
from typing import Any, Literal

import numpy as np

from mlcore.knn.distance import kth_smallest, minkowski, tolerance
from mlcore.knn.scaling import Scaling
from mlcore.knn.vote import Candidates, Voting, nearest_of

SettledBy = Literal["nearest", "row"] | None


@dataclass(frozen=True)
class Ranking:
    """Training rows, nearest first. Rows at tied distances come in table order."""

    rows: np.ndarray
    scaled_points: np.ndarray
    differences: np.ndarray
    distances: np.ndarray


@dataclass(frozen=True)
class Explanation:
    """One query's vote. The arrays from `neighbours` to `labels` have an entry for each voter."""

    query: np.ndarray
    scaled_query: np.ndarray
    neighbours: np.ndarray
    scaled_points: np.ndarray
    differences: np.ndarray
    distances: np.ndarray
    weights: np.ndarray
    labels: np.ndarray
    tally: dict[Any, float]  # the winner first, then by falling total
    label: Any
    radius: float  # the k-th nearest distance
    k: int  # at most the number of points
    tied_at_edge: np.ndarray  # the rows tied with the k-th nearest, if more than fit in k
    tied_classes: tuple[Hashable, ...]
    settled_by: SettledBy
    exact_match: bool  # points at distance zero took a weighted vote


class Working:
    """One query measured against every training point, and its vote."""

    def __init__(
        self, query: np.ndarray, points: np.ndarray, scaling: Scaling, p: float, voting: Voting
    ) -> None:
        self.query, self.scaled_query = query, scaling.apply(query)
        self.points, self.voting = points, voting
        self.differences = np.abs(points - self.scaled_query)
        distances = minkowski(self.differences.T, p)[:, None]
        rows, radius = np.arange(len(points))[:, None], kth_smallest(distances, voting.k)
        self.near = Candidates(rows, distances, radius, scaling.rounding(query[None]))
        self.vote = voting.hold(self.near)

    def ranking(self, count: int) -> Ranking:
        distances = self.near.distances[:, 0]
        rows = np.argsort(distances)
        ranked = distances[rows]
        steps_up = np.diff(ranked, prepend=0) > tolerance(ranked, self.near.rounding)
        rows = rows[np.lexsort((rows, steps_up.cumsum(), ~self.vote.voters[rows, 0]))[:count]]
        return Ranking(rows, self.points[rows], self.differences[rows], distances[rows])

    def explanation(self, classes: np.ndarray) -> Explanation:
        voters = self.ranking(int(self.vote.voters.sum()))
        codes, names = self.voting.codes[voters.rows], classes.tolist()
        totals, leaders = self.vote.totals[:, 0], self.vote.leaders[:, 0]
        winner = self.vote.winner[0]
        standings = sorted(dict.fromkeys(codes), key=lambda code: (code != winner, -totals[code]))
        tied = [code for code in standings if leaders[code]] if leaders.sum() > 1 else []
        return Explanation(
            query=self.query,
            scaled_query=self.scaled_query,
            neighbours=voters.rows,
            scaled_points=voters.scaled_points,
            differences=voters.differences,
            distances=voters.distances,
            weights=self.vote.weights[voters.rows, 0].astype(float),
            labels=classes[codes],
            tally={names[code]: float(totals[code]) for code in standings},
            label=names[winner],
            radius=float(self.near.radius[0]),
            k=self.voting.k,
            tied_at_edge=self._tied_at_edge(),
            tied_classes=tuple(names[code] for code in tied),
            settled_by=self._settled_by() if tied else None,
            exact_match=bool(self.voting.power and (self.near.at_zero() & self.vote.voters).any()),
        )

    def _tied_at_edge(self) -> np.ndarray:
        reached = self.near.within_reach()
        return np.flatnonzero(reached & ~self.near.inside() & (reached.sum() > self.voting.k))

    def _settled_by(self) -> SettledBy:
        codes = self.voting.codes
        nearest = nearest_of(self.near, self.vote.voters & self.vote.leaders[codes])
        return "nearest" if len(np.unique(codes[nearest[:, 0]])) == 1 else "row"
