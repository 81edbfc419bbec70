"""Where the textbook's `id3` stands at a node: its current lines and its variables."""

from typing import NamedTuple

from mlcore.id3 import DecisionTree, Node, textbook
from playground.document.words import listed
from playground.id3.words.phrases import (
    amount,
    answer_text,
    clipped,
    cut_text,
    figure,
    rows_text,
    split_text,
)

LISTED = (textbook.id3,)
EXITS = {
    None: ["best = next(", "return {condition"],
    "no_rows": ["if not rows:", "return default"],
    "pure": ["if len(counts) == 1:"],
    "no_attribute": ["if not candidates:"],
}


class CodeState(NamedTuple):
    lit: list[str]
    variables: dict[str, str]
    remark: str = ""


def code_state(tree: DecisionTree, node: Node, decided: bool) -> CodeState:
    variables = {"rows": rows_text(node.weight)}
    if not decided:
        return CodeState(["def id3("], variables, _beyond_the_book(tree))
    if not node.weight:
        return CodeState(EXITS["no_rows"], variables | {"default": answer_text(node.label)})
    if present := node.counts.nonzero()[0].tolist():
        counts = (f"{clipped(tree.classes_[c])}: {amount(node.counts[c])}" for c in present)
        variables["counts"] = listed(counts)
    variables["majority"] = answer_text(node.label)
    remarks = [_beyond_the_book(tree)]
    if node.split:
        splits = node.candidates.values()
        scores = (f"{split_text(split)}: {figure(tree, split.score)}" for split in splits)
        variables |= {"scores": listed(scores, 12), "best": split_text(node.split)}
        if any(map(cut_text, splits)):
            remarks.append("Of each attribute's scores, only the highest is shown.")
        if node.forced:
            remarks.append("Here best is your choice, not the code's.")
    elif node.stop == "no_attribute":
        variables["candidates"] = "none"
    elif node.stop not in EXITS:
        remarks.append("The code would go on from here, but this tree has a leaf.")
    lit = EXITS.get(node.stop, ["majority = max("])
    return CodeState(lit, variables, " ".join(filter(None, remarks)))


def _beyond_the_book(tree: DecisionTree) -> str:
    settings = tree.settings_
    differences = {
        "a mean stands for the majority": settings.regression,
        "a category is split into two groups": settings.splits == "binary",
        "a row without the value goes down every branch": settings.fractional,
        "best is chosen by C4.5's rules": tree.criterion_.c45_rules,
    }
    found = listed(difference for difference, holds in differences.items() if holds)
    return found and f"The code is ID3's. In this tree, {found}."
