"""Scores on test rows, for either classifier."""

from collections.abc import Sequence

import numpy as np

from mlcore.evaluation import ConfusionMatrix
from playground.document.blocks import Grid, Heading
from playground.document.words import percent

MOST_CLASSES = 20


def accuracy_heading(matrix: ConfusionMatrix) -> Heading:
    return Heading(
        f"Test accuracy {percent(matrix.accuracy)}: {matrix.right:,} of {matrix.total:,}"
    )


def confusion_grid(matrix: ConfusionMatrix, names: Sequence[str] = ()) -> Grid:
    """Actual classes down the side, predicted ones across. `names` stand in for the labels."""
    labels = [str(name) for name in names or matrix.classes]
    counts = matrix.counts
    if len(labels) > MOST_CLASSES:
        starts = np.arange(MOST_CLASSES)
        counts = np.add.reduceat(np.add.reduceat(counts, starts, axis=0), starts, axis=1)
        labels[MOST_CLASSES - 1 :] = [f"{len(labels) - MOST_CLASSES + 1:,} other classes"]
    rows = [[label, *(f"{n:,}" for n in row)] for label, row in zip(labels, counts, strict=True)]
    return Grid(["Actual ↓ Predicted →", *labels], rows)
