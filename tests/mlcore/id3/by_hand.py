"""ID3 as it is done on paper, slowly and with no code from mlcore, and tables to try it on."""

from collections import Counter
from itertools import pairwise
from math import inf, isnan, log2, nan

import pandas as pd
from hypothesis import strategies as st


def entropy(labels):
    return -sum(n / len(labels) * log2(n / len(labels)) for n in Counter(labels).values())


def gini(labels):
    return 1 - sum((n / len(labels)) ** 2 for n in Counter(labels).values())


def score(criterion, branches):
    """`branches` holds the labels that go down each branch."""
    labels = [label for branch in branches for label in branch]
    impurity = gini if criterion == "gini" else entropy
    decrease = impurity(labels) - sum(len(b) / len(labels) * impurity(b) for b in branches)
    if criterion == "gain_ratio":
        return decrease / entropy([i for i, branch in enumerate(branches) for _ in branch])
    return decrease


def divisions(column, rows):
    """Each (threshold, rows of each branch) that a column offers."""
    if isinstance(column[0], str):
        if len({column[r] for r in rows}) > 1:
            yield None, [[r for r in rows if column[r] == v] for v in dict.fromkeys(column)]
        return
    known = sorted({column[r] for r in rows if not isnan(column[r])})
    missing = [r for r in rows if isnan(column[r])]
    thresholds = [(a + b) / 2 for a, b in pairwise(known)] or (known if missing else [])
    for t in thresholds:
        sides = [[r for r in rows if column[r] <= t], [r for r in rows if column[r] > t]]
        yield t, [*sides, missing] if any(map(isnan, column)) else sides


def first_best(options):
    best = max((option[0] for option in options), default=-inf)
    return next((option for option in options if option[0] >= best - 1e-12), None)


def grow(frame, y, rows, criterion="gain", stop_at_zero_gain=False, max_depth=None):
    """Depth first, each node's (rows, label, attribute, threshold, stop) and its scores."""
    columns = {name: frame[name].tolist() for name in frame}

    def best_division(name, rows):
        return first_best(
            [
                (score(criterion, [[y[r] for r in part] for part in parts]), name, t, parts)
                for t, parts in divisions(columns[name], rows)
            ]
        )

    def visit(rows, inherited, depth):
        counts = Counter(y[r] for r in rows)
        if len(counts) < 2:
            stop = "pure" if rows else "no_rows"
            return [((rows, next(iter(counts), inherited), None, None, stop), {})]
        label = max(dict.fromkeys(y), key=counts.__getitem__)
        options = [option for name in columns if (option := best_division(name, rows))]
        scores = {name: value for value, name, _, _ in options}
        if not options:
            return [((rows, label, None, None, "no_attribute"), scores)]
        value, name, threshold, parts = first_best(options)
        if depth == max_depth or (stop_at_zero_gain and value <= 1e-12):
            stop = "depth" if depth == max_depth else "zero_gain"
            return [((rows, label, None, None, stop), scores)]
        below = [node for part in parts for node in visit(part, label, depth + 1)]
        return [((rows, label, name, threshold, None), scores), *below]

    return visit(list(rows), None, 0)


def walk(tree, row):
    """The nodes that a row passes, found by reading the conditions on the branches."""

    def holds(name, op, value):
        cell = row[name]
        if op == "=":
            return cell == value or (value == "?" and pd.isna(cell))
        return cell <= value if op == "<=" else cell > value

    nodes = [tree.root_]
    while following := [child for child in nodes[-1].children if holds(*child.condition)]:
        nodes += following
    return nodes


CELLS = {
    "text": st.sampled_from("abc?"),
    "bit": st.sampled_from("01"),
    "number": st.integers(-6, 6).map(lambda n: n / 4),
    "number or blank": st.sampled_from([0.5, 1.0, 2.5, nan]),
}


@st.composite
def tables(draw, min_rows=1):
    """A frame, its labels and the names of its numeric columns."""
    kinds = draw(st.lists(st.sampled_from(list(CELLS)), min_size=1, max_size=4))
    n = draw(st.integers(min_rows, 40))
    columns = {
        f"{kind} {i}": draw(st.lists(CELLS[kind], min_size=n, max_size=n))
        for i, kind in enumerate(kinds)
    }
    y = draw(st.lists(st.sampled_from("xyz"), min_size=n, max_size=n))
    return pd.DataFrame(columns), y, [name for name in columns if name.startswith("number")]


def letters(rows):
    """`"ay bn"` as a frame with columns c0, c1... and the last letter of each row as its class."""
    frame = pd.DataFrame([list(row) for row in rows.split()]).add_prefix("c")
    return frame.iloc[:, :-1], frame.iloc[:, -1].tolist()
