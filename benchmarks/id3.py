"""Growing trees, beside scikit-learn. `python -m benchmarks.id3` prints every case."""

from collections.abc import Callable, Iterator
from statistics import geometric_mean
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import OrdinalEncoder
from sklearn.tree import DecisionTreeClassifier, DecisionTreeRegressor

from benchmarks.measure import Result, cpu_seconds
from mlcore import CARTClassifier, CARTRegressor, ID3Classifier

Table = tuple[pd.DataFrame, pd.Series]

WORDS = np.array(["low", "medium", "high", "very high", "unknown"], object)
ID3_SHAPES = [(700, 6), (8_000, 20), (60_000, 20), (500_000, 12)]
CART_SHAPES = [(1_000, 10), (10_000, 10), (100_000, 10), (500_000, 10)]
NOISE = {"shallow": 0.0, "deep": 0.2}  # the share of labels drawn at random


class Contest(NamedTuple):
    work: str
    peer_name: str
    target: float
    ours: Any
    peer: Any
    draw: Callable[[np.random.Generator, int, int, float], Table]
    shapes: list[tuple[int, int]]
    depths: tuple[str, ...] = tuple(NOISE)


def draw_words(rng: np.random.Generator, n_rows: int, n_columns: int, noise: float) -> Table:
    """Columns of two to five words. Three of them decide the class, apart from the noise."""
    codes = rng.integers(0, 2 + np.arange(n_columns) % 4, (n_rows, n_columns))
    rule = np.where(codes[:, 1] == 0, codes[:, 2] % 3, codes[:, 3] > 1)
    labels = np.where(rng.random(n_rows) < noise, rng.integers(0, 3, n_rows), rule)
    return pd.DataFrame(WORDS[codes]).add_prefix("c"), pd.Series(WORDS[labels])


def draw_amounts(rng: np.random.Generator, n_rows: int, n_columns: int, noise: float) -> Table:
    """Normal columns. Three of them decide the target, apart from the noise."""
    numbers = rng.normal(size=(n_rows, n_columns))
    target = numbers[:, 0] + numbers[:, 1] * numbers[:, 2] + rng.normal(0, 2.5 * noise, n_rows)
    return pd.DataFrame(numbers).add_prefix("c"), pd.Series(target)


def draw_numbers(rng: np.random.Generator, n_rows: int, n_columns: int, noise: float) -> Table:
    """The same, with the target cut into three classes."""
    frame, target = draw_amounts(rng, n_rows, n_columns, noise)
    return frame, pd.Series(np.digitize(target, [-0.5, 0.5]))


CONTESTS = [
    Contest(
        "ID3 from a text frame, 700 to 500,000 rows, shallow and deep trees",
        "OrdinalEncoder and an entropy tree",
        8,
        ID3Classifier(),
        make_pipeline(OrdinalEncoder(), DecisionTreeClassifier(criterion="entropy")),
        draw_words,
        ID3_SHAPES,
    ),
    Contest(
        "CART from a text frame, 1,000 to 500,000 rows, shallow and deep trees",
        "OrdinalEncoder and DecisionTreeClassifier",
        2,
        CARTClassifier(),
        make_pipeline(OrdinalEncoder(), DecisionTreeClassifier()),
        draw_words,
        CART_SHAPES,
    ),
    Contest(
        "CART on numbers, 1,000 to 500,000 rows, deep trees",
        "DecisionTreeClassifier",
        2,
        CARTClassifier(),
        DecisionTreeClassifier(),
        draw_numbers,
        CART_SHAPES,
        ("deep",),
    ),
    Contest(
        "A regression tree on numbers, 1,000 to 500,000 rows, a leaf for each row",
        "DecisionTreeRegressor",
        2,
        CARTRegressor(),
        DecisionTreeRegressor(),
        draw_amounts,
        CART_SHAPES,
        ("deep",),
    ),
]


def run() -> Iterator[Result]:
    for contest in CONTESTS:
        ratios = [ratio for _, ratio in speed_ups(contest)]
        mean, worst = geometric_mean(ratios), min(ratios)
        yield Result(
            work=contest.work,
            peer=contest.peer_name,
            target=f"{contest.target}x geometric mean, none slower",
            measured=f"{mean:.1f}x, worst {worst:.1f}x",
            met=mean >= contest.target and worst >= 1,
        )


def speed_ups(contest: Contest) -> Iterator[tuple[str, float]]:
    rng = np.random.default_rng()
    for n_rows, n_columns in contest.shapes:
        for depth in contest.depths:
            table = contest.draw(rng, n_rows, n_columns, NOISE[depth])
            yield f"{n_rows:,} rows, {n_columns} columns, {depth}", speed_up(contest, *table)


def speed_up(contest: Contest, frame: pd.DataFrame, y: pd.Series) -> float:
    repeats = min(20, max(1, 100_000 // len(frame)))
    theirs = cpu_seconds(lambda: contest.peer.fit(frame, y), repeats)
    ours = cpu_seconds(lambda: contest.ours.fit(frame, y), repeats)
    # The two trees differ, but each fits every row that can be fitted.
    scores = [model.score(frame, y) for model in (contest.ours, contest.peer)]
    if abs(scores[0] - scores[1]) > 1e-9:
        raise AssertionError(f"We score {scores[0]} on the training rows, the peer {scores[1]}.")
    return theirs / ours


if __name__ == "__main__":
    for contest in CONTESTS:
        print(contest.work)
        for case, ratio in speed_ups(contest):
            print(f"  {case:40}{ratio:5.1f}x", flush=True)
