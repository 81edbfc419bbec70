"""What an entropy or a gain comes to on paper, where any step may be rounded."""

from collections.abc import Callable, Iterator
from itertools import product

import numpy as np

from mlcore.id3 import message_bits
from mlcore.id3.information import shares_of

Step = Callable[[np.ndarray], np.ndarray]

PLACES = (2, 3)


def infos_on_paper(counts: np.ndarray) -> list[float]:
    return [float(_info(counts, *steps)) for steps in _ways(4)]


def gains_on_paper(counts: np.ndarray) -> list[float]:
    """`counts` has a row for each branch."""
    weights = shares_of(counts.sum(1))
    return [
        float(_info(counts.sum(0), *steps) - total(term(weight(weights) * branches).sum()))
        for weight, term, total, *steps in _ways(7)
        for branches in [_info(counts, *steps)]
    ]


def _info(counts: np.ndarray, share: Step, log: Step, term: Step, total: Step) -> np.ndarray:
    p = share(shares_of(counts))
    return total(term(p * log(message_bits(1 / np.where(p > 0, p, 1)))).sum(-1))


def _ways(n_steps: int) -> Iterator[tuple[Step, ...]]:
    """Every choice of steps to round, at each number of places."""
    for places in PLACES:
        yield from product((np.asarray, _half_up(places)), repeat=n_steps)


def _half_up(places: int) -> Step:
    return lambda values: np.floor(values * 10**places + 0.5 + 1e-9) / 10**places
