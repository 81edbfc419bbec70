"""Seeded randomness. Each use has a stream of its own.

Two uses that drew the same numbers would be linked: the points that were generated with small
numbers would also be the ones held out for testing.
"""

import numpy as np

from mlcore.checks import whole_number


def stream(use: str, seed: int = 0) -> np.random.Generator:
    """Random numbers that depend on the seed, and have nothing to do with any other use's."""
    seed = whole_number(seed, "The seed", least=0)
    return np.random.default_rng(np.random.SeedSequence(seed, spawn_key=tuple(use.encode())))


def random_keys(use: str, n_rows: int, seed: int) -> np.ndarray:
    """A random number for each row, which stays the same when rows are appended."""
    return stream(use, seed).random(n_rows)
