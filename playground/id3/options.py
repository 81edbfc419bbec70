"""What the user is told about each setting of a tree.

The controls, the command's flags, a hidden question and the worked solution all read these
records, and the choices in them are mlcore's own tables.
"""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any

from mlcore import Table
from mlcore.id3 import CRITERIA, MISSING_RULES, SPLITS, Settings
from mlcore.kinds import MISSING
from playground.document.words import as_typed


@dataclass(frozen=True)
class Setting:
    """One of several `choices`, or a number within `limits`, or else a switch."""

    name: str
    title: str
    help: str
    choices: Mapping[str, Any] | None = None
    limits: Mapping[str, Any] = field(default_factory=dict)
    applies: Callable[[Settings, Table], bool] = lambda settings, table: True

    def in_words(self, value: Any) -> str:
        if self.choices is not None:
            return self.choices[value].title
        if self.limits:
            return "None" if value is None else as_typed(value)
        return "Yes" if value else "No"


def _has_categories(settings: Settings, table: Table) -> bool:
    return len(table.numeric) < table.X.shape[1]


def _has_gaps(settings: Settings, table: Table) -> bool:
    return settings.fractional or any(
        column.hasnans if name in table.numeric else MISSING in column.cat.categories
        for name, column in table.X.items()
    )


GROWTH = [
    Setting(
        "criterion",
        "Choose a split by",
        "Each node takes the test that scores highest.",
        choices=CRITERIA,
    ),
    Setting(
        "splits",
        "Split a category into",
        "ID3 and C4.5 give each value a branch. CART puts the values in the best two groups.",
        choices=SPLITS,
        applies=_has_categories,
    ),
    Setting(
        "missing",
        "Missing values",
        "C4.5 sends such a row down every branch, as a fraction of a row.",
        choices=MISSING_RULES,
        applies=_has_gaps,
    ),
    Setting(
        "max_depth",
        "Depth limit",
        "The most questions on the way to a leaf.",
        limits={"min_value": 0, "placeholder": "None"},
    ),
    Setting(
        "min_samples_split",
        "Least rows in a node to split",
        "A node with fewer becomes a leaf. scikit-learn calls this min_samples_split.",
        limits={"min_value": 2},
    ),
    Setting(
        "min_samples_leaf",
        "Least rows in a branch",
        "A test needs two branches with this many. It is min_samples_leaf, or -M in Weka.",
        limits={"min_value": 1},
    ),
    Setting(
        "stop_at_zero_gain",
        "Stop at zero gain",
        "As Weka's Id3 does. Such a tree cannot learn XOR.",
        applies=lambda settings, table: not settings.scoring.c45_rules,
    ),
]

# Each pruning method names its own parameter.
PARAMETERS = {
    setting.name: setting
    for setting in [
        Setting(
            "strict",
            "Prune only for a strict gain",
            "As in Zhou's book. Otherwise a subtree also goes when a leaf does just as well.",
        ),
        Setting(
            "confidence",
            "Confidence",
            "A lower confidence expects more errors, and prunes more. It is -C in Weka.",
            limits={"min_value": 0.0, "max_value": 0.5, "step": 0.05, "format": "%g"},
        ),
        Setting(
            "significance",
            "Significance level",
            "A test goes when its p-value is above this. A lower level prunes more.",
            limits={"min_value": 0.0, "max_value": 1.0, "step": 0.01, "format": "%g"},
        ),
        Setting(
            "alpha",
            "Alpha",
            "The price of each leaf. A higher one prunes more. It is ccp_alpha in scikit-learn.",
            limits={"min_value": 0.0, "step": 0.01, "format": "%.6g"},
        ),
    ]
}
