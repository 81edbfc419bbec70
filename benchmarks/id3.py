"""ID3 from a text frame, beside OrdinalEncoder and scikit-learn's entropy tree."""

from collections.abc import Iterator
from statistics import geometric_mean

import numpy as np
import pandas as pd
from sklearn.pipeline import Pipeline, make_pipeline
from sklearn.preprocessing import OrdinalEncoder
from sklearn.tree import DecisionTreeClassifier

from benchmarks.measure import Result, cpu_seconds
from mlcore.id3 import ID3Classifier

WORDS = np.array(["low", "medium", "high", "very high", "unknown"], object)
SHAPES = [(700, 6), (8_000, 20), (60_000, 20), (500_000, 12)]
NOISE = {"shallow": 0.0, "deep": 0.2}  # the share of labels drawn at random


def run() -> list[Result]:
    ratios = dict(speed_ups(np.random.default_rng()))
    mean, worst = geometric_mean(ratios.values()), min(ratios.values())
    return [
        Result(
            work="ID3 from a text frame, 700 to 500,000 rows, shallow and deep trees",
            peer="OrdinalEncoder and an entropy tree",
            target="3x geometric mean, none slower",
            measured=f"{mean:.1f}x, worst {worst:.1f}x",
            met=mean >= 3 and worst >= 1,
        )
    ]


def speed_ups(rng: np.random.Generator) -> Iterator[tuple[str, float]]:
    for n_rows, n_columns in SHAPES:
        for name, noise in NOISE.items():
            frame, y = draw_table(rng, n_rows, n_columns, noise)
            yield f"{n_rows:,} rows, {n_columns} columns, {name}", speed_up(frame, y)


def draw_table(
    rng: np.random.Generator, n_rows: int, n_columns: int, noise: float
) -> tuple[pd.DataFrame, pd.Series]:
    """Columns of two to five words. Three of them decide the class, apart from the noise."""
    codes = rng.integers(0, 2 + np.arange(n_columns) % 4, (n_rows, n_columns))
    rule = np.where(codes[:, 1] == 0, codes[:, 2] % 3, codes[:, 3] > 1)
    labels = np.where(rng.random(n_rows) < noise, rng.integers(0, 3, n_rows), rule)
    return pd.DataFrame(WORDS[codes]).add_prefix("c"), pd.Series(WORDS[labels])


def speed_up(frame: pd.DataFrame, y: pd.Series) -> float:
    ours = ID3Classifier()
    peer = make_pipeline(OrdinalEncoder(), DecisionTreeClassifier(criterion="entropy"))
    check_agreement(ours.fit(frame, y), peer.fit(frame, y), frame, y)
    repeats = min(20, max(1, 100_000 // len(frame)))
    theirs = cpu_seconds(lambda: peer.fit(frame, y), repeats)
    return theirs / cpu_seconds(lambda: ours.fit(frame, y), repeats)


def check_agreement(ours: ID3Classifier, peer: Pipeline, frame: pd.DataFrame, y: pd.Series) -> None:
    """A multiway and a binary tree differ, but each fits every row that can be fitted."""
    right = [int((model.predict(frame) == y).sum()) for model in (ours, peer)]
    if right[0] != right[1]:
        raise AssertionError(f"ID3 gets {right[0]} training rows right, and the peer {right[1]}.")


if __name__ == "__main__":
    for case, ratio in speed_ups(np.random.default_rng()):
        print(f"{case:40}{ratio:5.1f}x")
