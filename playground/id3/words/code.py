"""Where the textbook's `id3` stands at a node: its current lines and its variables."""

from typing import NamedTuple

from mlcore.id3 import DecisionTree, Node, textbook
from playground.document.words import count, decimals, listed
from playground.id3.words.phrases import split_text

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
    variables = {"rows": count(node.n_rows, "row")}
    if not decided:
        return CodeState(["def id3("], variables)
    if not node.n_rows:
        return CodeState(EXITS["no_rows"], variables | {"default": str(node.label)})
    present = node.counts.nonzero()[0]
    counts = map("{}: {:,}".format, tree.classes_[present], node.counts[present].tolist())
    variables |= {"counts": listed(counts), "majority": str(node.label)}
    if node.split:
        scores = (f"{split_text(s)}: {decimals(s.score)}" for s in node.candidates.values())
        variables |= {"scores": listed(scores, 12), "best": split_text(node.split)}
    elif node.stop == "no_attribute":
        variables["candidates"] = "none"
    if node.stop not in EXITS:
        remark = "The book's code would go on here. This tree stops, and returns the majority."
        return CodeState(["majority = max("], variables, remark)
    remark = "Here best is your choice, not the code's." if node.forced else ""
    return CodeState(EXITS[node.stop], variables, remark)
