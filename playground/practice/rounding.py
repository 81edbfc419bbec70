"""What a sum comes to on paper, where any step may be rounded."""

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


def ratios_on_paper(counts: np.ndarray) -> list[float]:
    gains, split_infos = set(gains_on_paper(counts)), set(infos_on_paper(counts.sum(1)))
    return [gain / split_info for gain, split_info in product(gains, split_infos) if split_info]


def on_paper(work: Callable[..., float | np.ndarray], n_steps: int) -> Callable[[], list[float]]:
    """`work` takes a function for each of its steps, which may round it."""
    return lambda: [float(work(*steps)) for steps in _ways(n_steps)]


def _info(counts: np.ndarray, share: Step, log: Step, term: Step, total: Step) -> np.ndarray:
    p = share(shares_of(counts))
    return total(term(p * log(message_bits(1 / np.where(p > 0, p, 1)))).sum(-1))


def _ways(n_steps: int) -> Iterator[tuple[Step, ...]]:
    """Every choice of steps to round, at each number of places."""
    for places in PLACES:
        yield from product((np.asarray, _half_up(places)), repeat=n_steps)


def _half_up(places: int) -> Step:
    return lambda values: np.floor(values * 10**places + 0.5 + 1e-9) / 10**places
