"""ID3 decision trees. Every node keeps its working."""

from mlcore.id3.boxes import LeafBox, leaf_boxes
from mlcore.id3.classifier import Classification, ID3Classifier, Rule, Trace
from mlcore.id3.columns import Condition
from mlcore.id3.held_out import AccuracyBySize, accuracy_by_size
from mlcore.id3.information import (
    CRITERIA,
    gain,
    gain_ratio,
    gini,
    gini_after_split,
    gini_decrease,
    info,
    info_after_split,
    information,
    message_bits,
    split_info,
)
from mlcore.id3.measures import entropy, information_gain
from mlcore.id3.needs import Contradictions, class_trouble, find_contradictions, thin_leaves
from mlcore.id3.node import Node
from mlcore.id3.pruning import Pruning, PruningStep, prune
from mlcore.id3.scorer import TIE
from mlcore.id3.settings import Path
from mlcore.id3.split import Split, ThresholdCurve
from mlcore.id3.windowing import Round, Windowing, grow_by_windowing

__all__ = [
    "CRITERIA",
    "TIE",
    "AccuracyBySize",
    "Classification",
    "Condition",
    "Contradictions",
    "ID3Classifier",
    "LeafBox",
    "Node",
    "Path",
    "Pruning",
    "PruningStep",
    "Round",
    "Rule",
    "Split",
    "ThresholdCurve",
    "Trace",
    "Windowing",
    "accuracy_by_size",
    "class_trouble",
    "entropy",
    "find_contradictions",
    "gain",
    "gain_ratio",
    "gini",
    "gini_after_split",
    "gini_decrease",
    "grow_by_windowing",
    "info",
    "info_after_split",
    "information",
    "information_gain",
    "leaf_boxes",
    "message_bits",
    "prune",
    "split_info",
    "thin_leaves",
]
