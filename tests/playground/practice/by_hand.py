"""Each kind worked from what the student is shown, with nothing from mlcore.

Each gives the right answer (a number, or the set that ties allow), and for each slip some words of
its advice and the answer that it leads to.
"""

import math
import re
from collections import Counter
from itertools import combinations, pairwise
from statistics import fmean

import numpy as np
from scipy.spatial.distance import cdist
from scipy.stats import entropy as scipy_entropy
from sklearn import metrics
from sklearn.neighbors import KNeighborsRegressor

from playground.document.render import to_text
from tests.playground.practice.making import shown


def table(exercise):
    grid = exercise.data[0]
    return [dict(zip(grid.header, row, strict=True)) for row in grid.rows]


def labels(rows):
    return [list(row.values())[-1] for row in rows]


def best(scores):
    return {name for name, score in scores.items() if score >= max(scores.values()) - 1e-9}


# Trees


def bits(rows):
    return float(scipy_entropy(list(Counter(labels(rows)).values()), base=2))


def gini(rows):
    return 1 - sum((n / len(rows)) ** 2 for n in Counter(labels(rows)).values())


def error(rows):
    return 1 - max(Counter(labels(rows)).values()) / len(rows)


def parts(rows, name):
    return [[row for row in rows if row[name] == value] for value in {row[name] for row in rows}]


def left(branches, impurity=bits):
    return sum(len(rows) * impurity(rows) for rows in branches) / sum(map(len, branches))


def plain(branches, impurity=bits):
    return fmean(map(impurity, branches))


def at_node(exercise):
    where = re.search(r" where (\w+) = (.+?)( pruned)?\?", exercise.question)
    return [row for row in table(exercise) if not where or row[where[1]] == where[2]]


def asked_about(exercise):
    return re.search(r"(?:gain of|ratio of|split on) (\w+)", exercise.question)[1]


def best_split(splits):
    gains = {name: -left(branches) for name, branches in splits.items()}
    return best(gains), [
        *(("averaged plainly", n) for n in best({n: -plain(b) for n, b in splits.items()})),
        *(("highest Info(X, T)", n) for n in best({n: -gain for n, gain in gains.items()})),
    ]


def candidates(rows):
    return {name: parts(rows, name) for name in list(rows[0])[1:-1] if parts(rows, name)[1:]}


def entropy(exercise):
    right = bits(at_node(exercise))
    return right, [
        ("natural logarithm", right * math.log(2)),
        ("base 10", right * math.log10(2)),
        ("never negative", -right),
        ("whole table", bits(table(exercise))),
    ]


def gain(exercise):
    rows, name, everything = at_node(exercise), asked_about(exercise), table(exercise)
    before, after = bits(rows), left(parts(rows, name))
    return before - after, [
        ("natural logarithm", (before - after) * math.log(2)),
        ("base 10", (before - after) * math.log10(2)),
        ("plain average", before - plain(parts(rows, name))),
        ("which the split leaves", after),
        ("before the split", before),
        ("never negative", after - before),
        ("whole table", bits(everything) - left(parts(everything, name))),
    ]


def split(exercise):
    return best_split(candidates(at_node(exercise)))


def threshold(exercise):
    rows = table(exercise)
    name = list(rows[0])[1]
    cuts = [(a + b) / 2 for a, b in pairwise(sorted({int(row[name]) for row in rows}))]
    sides = {
        f"{cut:g}": [[row for row in rows if (int(row[name]) > cut) == side] for side in (0, 1)]
        for cut in cuts
    }
    assert exercise.key.options == list(sides)
    return best_split(sides)


def impurity(exercise):
    rows, after = at_node(exercise), "after" in exercise.question
    asked, other = (gini, error) if "Gini" in exercise.question else (error, gini)
    branches = parts(rows, asked_about(exercise)) if after else [rows]
    right = float(left(branches, asked))
    slips = [
        ("1 minus the answer", 1 - right),
        ("That is the " + ("error" if other is error else "Gini"), left(branches, other)),
        ("That is the entropy", left(branches)),
    ]
    if not after:
        return right, [*slips, ("whole table", asked(table(exercise)))]
    fall = ("falls", asked(rows) - right)
    return right, [*slips, fall, ("plain average", plain(branches, asked)), ("before", asked(rows))]


def gain_ratio(exercise):
    rows = at_node(exercise)
    branches = parts(rows, asked_about(exercise))
    gained, sizes = bits(rows) - left(branches), float(scipy_entropy([*map(len, branches)], base=2))
    return gained / sizes, [
        ("gain itself", gained),
        ("entropy of the classes", gained / bits(rows)),
        ("That is SplitInfo", sizes),
        *([("upside down", sizes / gained)] if gained > 0.001 else []),
    ]


def walk(exercise, row, on_edge_goes_above=False):
    """The class that the printed tree gives, or None if it has no branch for the row."""
    depth = 0
    for line in exercise.tree_in_text[0].text.splitlines():
        test, _, leaf = line.lstrip("| ").partition(" → ")
        name, sign, value = re.fullmatch("(.+) ([=≤>]) (.+)", test).groups()
        if sign == "=":
            holds = row[name] == value
        else:
            holds = (float(row[name]) + 1e-9 * on_edge_goes_above > float(value)) == (sign == ">")
        if line.count("|") == depth and holds:
            if leaf:
                return leaf.split(" (")[0]
            depth += 1
    return None


def follow(exercise):
    grid = exercise.given[-1]
    row = dict(zip(grid.header, grid.rows[0], strict=True))
    right, above = walk(exercise, row), walk(exercise, row, on_edge_goes_above=True)
    most = best(Counter(exercise.lab.table.y))
    at_edge = any(
        f"{name} ≤ {value}" in to_text(exercise.solution()) for name, value in row.items()
    )
    common = [("most common", *most)] if len(most) == 1 else []
    return {right}, [("goes down ≤", above)] if at_edge else common


def prune(exercise):
    counts = shown(exercise).partition("this node had ")[2].splitlines()[0].partition(": ")[2]
    trained = {name: int(n) for n, name in re.findall(r"(\d+) (\w+)", counts)}

    def errors(leaf, rows):
        said = [walk(exercise, row) for row in rows]
        # A value that the tree has no branch for stops at a test, and takes the majority there.
        said = [s or exercise.tree.trace(row).label for s, row in zip(said, rows, strict=True)]
        wrong = sum(a != b for a, b in zip(said, labels(rows), strict=True))
        return len(rows) - labels(rows).count(leaf), wrong

    def decision(leaf, rows):
        as_leaf, as_split = errors(leaf, rows)
        return f"Prune to a leaf: {leaf}" if as_leaf <= as_split else "Keep the split"

    rows, leaves = at_node(exercise), best(trained)
    slips = [("training rows", f"Prune to a leaf: {c}") for c in trained.keys() - leaves]
    if len(leaves) == 1:
        tied = len(set(errors(*leaves, rows))) == 1
        slips.append(("errors are equal" if tied else "pruning rows decide", "Keep the split"))
        slips.append(("all the pruning rows", decision(*leaves, table(exercise))))
    return {decision(leaf, rows) for leaf in leaves}, slips


def precision_recall(exercise):
    asked, name = re.fullmatch(r"What is the (\w+) for (.+)\?", exercise.question).groups()
    actual, called = (
        [row[column] for row in table(exercise)] for column in ("Actual", "Predicted")
    )
    precision, recall, *_ = metrics.precision_recall_fscore_support(
        actual, called, labels=[name], average=None
    )
    by = {"precision": float(precision[0]), "recall": float(recall[0])}
    right = by.pop(asked)
    return right, [
        *((f"That is the {other}", score) for other, score in by.items()),
        ("accuracy", fmean(np.array(actual) == called)),
        ("over all rows", fmean(a == c == name for a, c in zip(actual, called, strict=True))),
        ("share that is wrong", 1 - right),
    ]


# Neighbours


def plane(exercise):
    rows, text = exercise.data[0].rows, shown(exercise)
    X = np.array([row[1:-1] for row in rows], float)
    k, p = int(re.search(r"k = (\d)", text)[1]), 2 if "Euclidean" in text else 1
    return X, [row[-1] for row in rows], k, p


def query(exercise):
    return np.array(re.search(r"at \((.+), (.+)\)", exercise.question).groups(), float)


def winners(X, y, at, k, p):
    """Over every way of choosing the k nearest, and with all that tie for the last place."""
    d = cdist([at], X, "minkowski", p=p)[0].round(9)
    near = [n for n in range(len(X)) if d[n] <= sorted(d)[k - 1]]
    choices = [c for c in combinations(near, k) if all(n in c for n in near if d[n] < max(d[near]))]
    return set().union(*(best(Counter(y[n] for n in chosen)) for chosen in [near, *choices]))


def sure(advice, answers):
    """A slip's answer, where no tie rule has a say in it."""
    return [(advice, *answers)] if len(answers) == 1 else []


def classify(exercise):
    (X, y, k, p), at = plane(exercise), query(exercise)
    span = np.ptp(X, axis=0) if "min-max" in shown(exercise) else 1
    return winners(X / span, y, at / span, k, p), [
        *sure("distance gives", winners(X / span, y, at / span, k, 3 - p)),
        *sure("unscaled", winners(X, y, at, k, p)),
        *sure("nearest point alone", winners(X / span, y, at / span, 1, p)),
    ]


def leave_one_out(exercise):
    X, y, k, p = plane(exercise)

    def counts(p, left_out=1):
        votes = [
            (y[n], winners(X[others], [y[m] for m in others], X[n], k, p))
            for n in range(len(X))
            for others in [[m for m in range(len(X)) if m != n or not left_out]]
        ]
        return set(range(sum(c not in w for c, w in votes), sum(w != {c} for c, w in votes) + 1))

    return counts(p), [
        *sure("own neighbour", counts(p, left_out=0)),
        *sure("distance gives", counts(3 - p)),
        *sure("gets right", {len(X) - n for n in counts(p)}),
    ]


def regression(exercise):
    (X, y, k, p), at = plane(exercise), query(exercise)
    y, weights = np.array(y, float), "distance" if "1/d" in shown(exercise) else "uniform"

    def peer(k, p):
        """With the points that tie for the last place."""
        d = np.sort(cdist([at], X, "minkowski", p=p)[0].round(9))
        return KNeighborsRegressor(int((d <= d[k - 1]).sum()), p=p, weights=weights).fit(X, y)

    (d,), (near,) = peer(k, p).kneighbors([at])
    slips = [
        ("distance gives", peer(k, 3 - p).predict([at])[0]),
        ("nearest point alone", peer(1, p).predict([at])[0]),
        ("all the points", y.mean()),
    ]
    if weights == "uniform":
        slips.append(("the sum", y[near].sum()))
    else:
        slips.append(("plain mean", y[near].mean()))
        slips.append(("divided by k", (y[near] / d).mean()))
        slips.append(("each point by d", y[near] @ d / d.sum()))
    return float(peer(k, p).predict([at])[0]), slips


def distance(exercise):
    name, a, b = re.search(r"the (\w+) distance .* (\d) and (\d)", exercise.question).groups()
    rows = exercise.data[0].rows
    (*ours, x), (*theirs, y) = (rows[int(n) - 1][1:-1] for n in (a, b))
    differ = [float(one != other) for one, other in zip(ours, theirs, strict=True)]
    raw = abs(float(x) - float(y))
    gap = raw / (np.ptp([float(row[-2]) for row in rows]) or 1)
    ways = {"Gower": fmean, "Manhattan": math.fsum, "Euclidean": lambda gaps: math.hypot(*gaps)}
    total = ways.pop(name)
    right = total([*differ, gap])
    return right, [
        ("unscaled", total([*differ, raw])),
        ("leaves the categories out", total([0, 0, 0, gap])),
        ("are the same", total([*(1 - d for d in differ), gap])),
        *((f"That is {other}", way([*differ, gap])) for other, way in ways.items()),
        *[("squared", right**2)] * (name == "Euclidean"),
    ]
