"""The options that `textbook.py` lacks, grown by plain recursion with no code from mlcore.

A set of rows is a dict from each row's position to its weight.
"""

from itertools import pairwise
from math import inf, log2
from typing import NamedTuple

import pandas as pd

TIE, SLACK = 1e-12, 1e-9


class Division(NamedTuple):
    score: float
    fall: float
    attribute: str
    conditions: list
    parts: list  # the known rows of each branch
    allowed: bool


class Grown(NamedTuple):
    rows: dict
    label: object
    errors: float
    stop: str | None
    scores: dict
    conditions: list = ()
    children: list = ()

    def nodes(self):
        yield self
        for child in self.children:
            yield from child.nodes()


def weight(rows):
    return sum(rows.values())


def bits(sizes):
    return -sum(n / sum(sizes) * log2(n / sum(sizes)) for n in sizes if n)


def first_best(options, key, tie=TIE):
    best = max(map(key, options), default=-inf)
    return next((option for option in options if key(option) >= best - tie), None)


class Grower:
    def __init__(self, frame, y, rows, settings):
        self.y, self.rows, self.settings = y, list(rows), settings
        self.columns = {n: ["?" if pd.isna(c) else c for c in frame[n].tolist()] for n in frame}
        self.c45 = settings.criterion == "c45"
        self.regression = settings.criterion == "variance"
        self.fractional = settings.missing == "fractional"

    def counts(self, rows):
        counts = dict.fromkeys(self.y, 0)
        for r, w in rows.items():
            counts[self.y[r]] += w
        return counts

    def label(self, rows):
        if self.regression:
            return sum(w * self.y[r] for r, w in rows.items()) / weight(rows)
        counts = self.counts(rows)
        return first_best(list(counts), counts.get, SLACK)

    def errors(self, rows):
        label = self.label(rows)
        if self.regression:
            return sum(w * (self.y[r] - label) ** 2 for r, w in rows.items())
        return sum(w for r, w in rows.items() if self.y[r] != label)

    def impurity(self, rows):
        if not rows:
            return 0
        if self.settings.criterion in ("variance", "error"):
            return self.errors(rows) / weight(rows)
        if self.settings.criterion == "gini":
            return 1 - sum((n / weight(rows)) ** 2 for n in self.counts(rows).values())
        return bits(list(self.counts(rows).values()))

    def tie(self, rows):
        numbers = [self.y[r] for r in rows]
        return TIE * (max(numbers) - min(numbers)) ** 2 if self.regression else TIE

    def values(self, name):
        values = dict.fromkeys(self.columns[name])
        return [value for value in values if not (self.fractional and value == "?")]

    def tests(self, name, rows):
        """The conditions of each test that an attribute offers."""
        column = self.columns[name]
        present = [value for value in self.values(name) if value in {column[r] for r in rows}]
        if name in self.settings.numeric:
            known = sorted(value for value in present if value != "?")
            lone = known if "?" in present else []
            third = [(name, "=", "?")] if "?" in self.values(name) else []
            for t in [(a + b) / 2 for a, b in pairwise(known)] or lone:
                if self.c45:
                    t = max(column[r] for r in self.rows if column[r] != "?" and column[r] <= t)
                yield [(name, "<=", t), (name, ">", t), *third]
        elif len(present) > 1 and self.settings.splits == "multiway":
            yield [(name, "=", value) for value in self.values(name)]
        elif len(present) > 1:
            for group in self.groups(name, present, rows):
                left = [v for v in present if (v in group) == (present[0] in group)]
                sides = left, [value for value in present if value not in left]
                yield [(name, "in", tuple(s)) if s[1:] else (name, "=", s[0]) for s in sides]

    def groups(self, name, present, rows):
        if len(present) <= 12:
            numbers = range(1, 2 ** len(present) - 1, 2)
            return [[v for i, v in enumerate(present) if n >> i & 1] for n in numbers]
        majority = self.label(rows)

        def share(value):
            part = {r: w for r, w in rows.items() if self.columns[name][r] == value}
            lead = (
                self.label(part) if self.regression else self.counts(part)[majority] / weight(part)
            )
            return round(lead, 10)

        ordered = sorted(present, key=share)
        return [ordered[:n] for n in range(1, len(ordered))]

    def divide(self, conditions, rows, charge=0):
        name = conditions[0][0]
        parts = [
            {r: w for r, w in rows.items() if holds(self.columns[name][r], op, value)}
            for _, op, value in conditions
        ]
        known = {r: w for part in parts for r, w in part.items()}
        after = sum(weight(part) * self.impurity(part) for part in parts)
        score = fall = (weight(known) * self.impurity(known) - after) / weight(rows) - charge
        if self.settings.criterion in ("gain_ratio", "c45"):
            shared = [w for r, w in rows.items() if r not in known]
            score = fall / bits([*map(weight, parts), sum(shared)])
        least = self.settings.min_samples_leaf
        if self.c45 and name in self.settings.numeric:
            numbers = weight({r: w for r, w in rows.items() if self.columns[name][r] != "?"})
            least = max(least, min(25, numbers / 10 / len(set(self.y))))
        allowed = sum(weight(part) >= least - SLACK for part in parts) > 1
        return Division(score, fall, name, conditions, parts, allowed)

    def divisions(self, name, rows):
        return [self.divide(conditions, rows) for conditions in self.tests(name, rows)]

    def candidate(self, name, rows):
        allowed = [division for division in self.divisions(name, rows) if division.allowed]
        if allowed and self.c45 and name in self.settings.numeric:
            best = first_best(allowed, lambda division: division.fall)
            best = self.divide(best.conditions, rows, log2(len(allowed)) / weight(rows))
            return best if best.fall > TIE else None
        return first_best(allowed, lambda division: division.score, self.tie(rows))

    def shortlist(self, candidates):
        many = [
            name
            for name in self.columns
            if name not in self.settings.numeric
            and 10 * len(self.values(name)) >= 3 * len(self.rows)
        ]
        every = len(many) == len(self.columns)
        falls = [c.fall for c in candidates if every or c.attribute not in many]
        return [c for c in candidates if falls and c.fall >= sum(falls) / len(falls) - 0.001]

    def grow(self, rows, inherited=None, depth=0):
        if not rows:
            return Grown(rows, inherited, 0, "no_rows", {})
        leaf = Grown(rows, self.label(rows), self.errors(rows), "pure", {})
        if len({self.y[r] for r in rows}) == 1:
            return leaf
        candidates = [c for name in self.columns if (c := self.candidate(name, rows))]
        leaf = leaf._replace(scores={c.attribute: c.score for c in candidates})
        contenders = self.shortlist(candidates) if self.c45 else candidates
        best = first_best(contenders, lambda division: division.score, self.tie(rows))
        offered = [division for name in self.columns for division in self.divisions(name, rows)]
        wants_gain = self.c45 or self.settings.stop_at_zero_gain
        reasons = {
            "no_attribute": not offered,
            "depth": depth == self.settings.max_depth,
            "few_rows": weight(rows) < self.settings.min_samples_split - SLACK,
            "few_in_branches": not any(division.allowed for division in offered),
            "zero_gain": not best or (wants_gain and best.score <= self.tie(rows)),
        }
        if stop := next((reason for reason, holds in reasons.items() if holds), None):
            return leaf._replace(stop=stop)
        known = sum(map(weight, best.parts))
        shared = {r: w for r, w in rows.items() if not any(r in part for part in best.parts)}
        children = [
            self.grow(
                part and part | {r: w * weight(part) / known for r, w in shared.items()},
                leaf.label,
                depth + 1,
            )
            for part in best.parts
        ]
        return leaf._replace(stop=None, conditions=best.conditions, children=children)

    def collapse(self, node):
        in_leaves = sum(below.errors for below in node.nodes() if not below.children)
        if node.children and in_leaves >= node.errors - 0.001:
            return node._replace(stop="collapsed", conditions=(), children=())
        return node._replace(children=[self.collapse(child) for child in node.children])

    def tree(self):
        root = self.grow(dict.fromkeys(self.rows, 1))
        return self.collapse(root) if self.c45 else root


def holds(cell, op, value):
    if op in ("=", "in"):
        return cell in value if op == "in" else cell == value
    return cell != "?" and (cell <= value) == (op == "<=")


def visits(node, row, weight=1.0):
    """Each (node, weight, whether it stops there) of a row, by the conditions on the branches."""
    cell = node.attribute and ("?" if pd.isna(row[node.attribute]) else row[node.attribute])
    following = [(child, weight) for child in node.children if holds(cell, *child.condition[1:])]
    if cell == "?" and node.tree.settings.missing == "fractional":
        following = [(c, weight * c.weight / node.weight) for c in node.children if c.weight]
    yield node, weight, not following
    for child, part in following:
        yield from visits(child, row, part)
