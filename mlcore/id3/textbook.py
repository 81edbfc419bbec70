"""ID3 as a book gives it. The fast engine is tested to grow the same trees.

>>> from mlcore.data.samples import TABLES
>>> weather = TABLES["weather"].read()
>>> table = list(map(Row, weather.X.to_dict("records"), weather.y))
>>> round(entropy(table), 3)
0.94
>>> id3(table, table)  # doctest: +NORMALIZE_WHITESPACE
{'Outlook = Sunny': {'Humidity = High': 'No', 'Humidity = Normal': 'Yes'},
 'Outlook = Overcast': 'Yes',
 'Outlook = Rain': {'Wind = Weak': 'Yes', 'Wind = Strong': 'No'}}
"""

from collections import Counter
from collections.abc import Callable, Iterator
from itertools import pairwise
from math import log2
from typing import Any, NamedTuple


class Row(NamedTuple):
    cells: dict[str, Any]  # text is a category; anything else is a number
    label: Any


Split = dict[str, list[Row]]  # each branch's condition, and the rows that meet it


def entropy(rows: list[Row]) -> float:
    counts = Counter(row.label for row in rows).values()
    return -sum(n / len(rows) * log2(n / len(rows)) for n in counts)


def gain(rows: list[Row], split: Split) -> float:
    return entropy(rows) - sum(len(part) / len(rows) * entropy(part) for part in split.values())


def id3(rows: list[Row], table: list[Row], score: Callable = gain, default: Any = None) -> Any:
    """A leaf is a class. A decision maps the condition of each branch to a smaller tree."""
    if not rows:
        return default
    counts = Counter(row.label for row in rows)
    majority = max((row.label for row in table), key=lambda label: counts[label])
    if len(counts) == 1:
        return majority
    candidates = [split for name in table[0].cells for split in splits(name, rows, table)]
    if not candidates:
        return majority
    scores = [score(rows, split) for split in candidates]
    best = next(s for s, x in zip(candidates, scores, strict=True) if x >= max(scores) - 1e-12)
    return {condition: id3(part, table, score, majority) for condition, part in best.items()}


def splits(name: str, rows: list[Row], table: list[Row]) -> Iterator[Split]:
    """The ways to divide the rows by one attribute: by its values, or at each midpoint."""
    present = sorted({row.cells[name] for row in rows})
    if not isinstance(present[0], str):
        for threshold in ((low + high) / 2 for low, high in pairwise(present)):
            yield {
                f"{name} <= {threshold}": [row for row in rows if row.cells[name] <= threshold],
                f"{name} > {threshold}": [row for row in rows if row.cells[name] > threshold],
            }
    elif len(present) > 1:
        values = dict.fromkeys(row.cells[name] for row in table)
        yield {f"{name} = {v}": [row for row in rows if row.cells[name] == v] for v in values}
