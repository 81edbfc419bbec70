"""Entropy and gain straight from a column of labels."""

from typing import Any

import numpy as np
import pandas as pd

from mlcore.id3.classifier import ID3Classifier
from mlcore.id3.dataset import as_column, encode_labels
from mlcore.id3.information import info


def entropy(labels: Any) -> float:
    """Info(T), in bits."""
    codes, _ = encode_labels(labels)
    return float(info(np.bincount(codes)))


def information_gain(column: Any, labels: Any) -> float:
    """Gain(X,T) in bits, as the root of a tree finds it: numbers take their best threshold."""
    frame = pd.DataFrame({"The column": as_column("The column", column)})
    return ID3Classifier(max_depth=0).fit(frame, labels).root_.gains.get("The column", 0.0)
