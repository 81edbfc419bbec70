"""Decision trees: ID3, C4.5 and CART. Every node keeps its working. Start at `textbook.py`."""

from mlcore.id3.answers import Classification, Trace
from mlcore.id3.boxes import LeafBox, leaf_boxes
from mlcore.id3.candidates import Shortlist, ThresholdCurve, Tried, entropy, information_gain
from mlcore.id3.criteria import CRITERIA, TIE, Criterion
from mlcore.id3.decision_tree import DecisionTree, Rule
from mlcore.id3.engine.routing import Condition, Test
from mlcore.id3.held_out import AccuracyBySize, accuracy_by_size
from mlcore.id3.information import (
    error_rate,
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
    variance,
)
from mlcore.id3.methods import (
    METHODS,
    C45Classifier,
    CARTClassifier,
    CARTRegressor,
    ID3Classifier,
    Method,
    learner,
)
from mlcore.id3.needs import Contradictions, class_trouble, find_contradictions, thin_leaves
from mlcore.id3.node import Node
from mlcore.id3.pruning import PRUNINGS, PruningMethod
from mlcore.id3.pruning.chi_square import ChiSquarePruning, ChiSquareStep, prune_chi_square
from mlcore.id3.pruning.cost_complexity import (
    CostComplexityPath,
    CostComplexityPruning,
    CostComplexityStep,
    ValidatedPath,
    cost_complexity_path,
    cross_validate_path,
    prune_cost_complexity,
)
from mlcore.id3.pruning.pessimistic import (
    PessimisticPruning,
    PessimisticStep,
    estimated_errors,
    prune_pessimistic,
)
from mlcore.id3.pruning.reduced_error import PruningStep, ReducedErrorPruning, prune
from mlcore.id3.pruning.steps import Pruning
from mlcore.id3.settings import MISSING_RULES, SPLITS, Choice, Path, Settings
from mlcore.id3.split import Split
from mlcore.id3.windowing import Round, Windowing, grow_by_windowing

__all__ = [
    "CRITERIA",
    "METHODS",
    "MISSING_RULES",
    "PRUNINGS",
    "SPLITS",
    "TIE",
    "AccuracyBySize",
    "C45Classifier",
    "CARTClassifier",
    "CARTRegressor",
    "ChiSquarePruning",
    "ChiSquareStep",
    "Choice",
    "Classification",
    "Condition",
    "Contradictions",
    "CostComplexityPath",
    "CostComplexityPruning",
    "CostComplexityStep",
    "Criterion",
    "DecisionTree",
    "ID3Classifier",
    "LeafBox",
    "Method",
    "Node",
    "Path",
    "PessimisticPruning",
    "PessimisticStep",
    "Pruning",
    "PruningMethod",
    "PruningStep",
    "ReducedErrorPruning",
    "Round",
    "Rule",
    "Settings",
    "Shortlist",
    "Split",
    "Test",
    "ThresholdCurve",
    "Trace",
    "Tried",
    "ValidatedPath",
    "Windowing",
    "accuracy_by_size",
    "class_trouble",
    "cost_complexity_path",
    "cross_validate_path",
    "entropy",
    "error_rate",
    "estimated_errors",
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
    "learner",
    "message_bits",
    "prune",
    "prune_chi_square",
    "prune_cost_complexity",
    "prune_pessimistic",
    "split_info",
    "thin_leaves",
    "variance",
]
