"""k-nearest neighbours as a book gives it. The rest of this package is the same, but faster.

>>> points, labels = [(1, 1.1), (1, 1), (0, 0), (0, 0.1)], ["A", "A", "B", "B"]
>>> classify(points, labels, query=(0.7, 0.7), k=2)
'A'
>>> classify(points, labels, query=(0.3, 0.3), k=2)
'B'
>>> regress(points, [10, 20, 30, 40], query=(0.7, 0.7), k=2)
15.0
"""

# mypy: allow-untyped-defs
from collections import defaultdict
from math import dist as euclidean


def nearest(points, query, k, distance=euclidean):
    """The k nearest rows and any that tie with the last, each with its distance."""
    distances = [distance(point, query) for point in points]  # measure
    ranked = sorted(range(len(points)), key=lambda row: distances[row])  # sort
    radius = distances[ranked[:k][-1]]  # keep k
    return {row: distances[row] for row in ranked if distances[row] <= radius}  # keep k


def classify(points, labels, query, k, distance=euclidean, weight=lambda d: 1):
    """The class with the most votes. Of tied classes, the one with the nearest point."""
    neighbours = nearest(points, query, k, distance)
    votes = defaultdict(int)  # vote
    for row, d in neighbours.items():  # vote
        votes[labels[row]] += weight(d)  # vote
    return max(votes, key=votes.get)  # vote


def regress(points, values, query, k, distance=euclidean, weight=lambda d: 1):
    """The weighted mean of the neighbours' values."""
    neighbours = nearest(points, query, k, distance)
    weights = {row: weight(d) for row, d in neighbours.items()}  # average
    return sum(w * values[row] for row, w in weights.items()) / sum(weights.values())  # average
