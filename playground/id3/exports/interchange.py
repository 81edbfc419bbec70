"""The tree for other programs: JSON, Graphviz and Weka. None nests, so depth is no limit."""

import json
from typing import Any

from mlcore.id3 import Condition, DecisionTree, Node
from playground.document.render import one_line
from playground.document.words import decimals
from playground.id3.exports.subject import Subject
from playground.id3.options import GROWTH
from playground.id3.words.listings import MOST_INDENTS
from playground.id3.words.phrases import (
    LONGEST_TEXT,
    answer_text,
    branch_text,
    clipped,
    counts_text,
    empty_remark,
    figure,
    group_text,
    listed_nodes,
    lists_empty,
)


class LongTexts(dict[str, str]):
    """Short stand-ins for very long names and values, so that each is written in full only once."""

    def short(self, value: Any) -> Any:
        if isinstance(value, tuple):
            return tuple(map(self.short, value))
        if not isinstance(value, str) or len(value) <= LONGEST_TEXT:
            return value
        return self.setdefault(value, f"{value[:LONGEST_TEXT]}…{len(self) + 1}")


def tree_json(subject: Subject) -> str:
    """Nodes are listed depth first, and name each other by their place in that list."""
    tree, texts = subject.tree, LongTexts()
    places = {node.index: place for place, node in enumerate(tree.nodes(lists_empty(tree)))}
    record = {
        "name": subject.name,
        "target": subject.table.target,
        "classes": tree.classes_.tolist(),
        "attributes": tree.attributes_,
        "numeric": tree.numeric_,
        **{setting.name: getattr(tree.settings_, setting.name) for setting in GROWTH},
        "empty_branches_left_out": tree.n_nodes_ - len(places),
        "nodes": [_node_record(tree, node, places, texts) for node in listed_nodes(tree)],
        "long_texts": {short: text for text, short in texts.items()},
    }
    return json.dumps(record, ensure_ascii=False, indent=2) + "\n"


def _node_record(
    tree: DecisionTree, node: Node, places: dict[int, int], texts: LongTexts
) -> dict[str, Any]:
    condition, counts = node.condition, node.counts
    record = {
        "id": places[node.index],
        "condition": condition and Condition(*texts.short(condition))._asdict(),
        "label": texts.short(node.label),
        "weight": node.weight,
        "impurity": node.impurity,
        "counts": {texts.short(str(tree.classes_[c])): counts.item(c) for c in counts.nonzero()[0]},
    }
    if node.split is None:
        return record | {"stop": node.stop}
    children = node.children if lists_empty(tree) else node.filled_children
    return record | {
        "attribute": texts.short(node.attribute),
        "threshold": node.threshold,
        "gain": node.split.gain,
        "score": node.split.score,
        "children": [places[child.index] for child in children],
    }


def tree_dot(subject: Subject) -> str:
    tree = subject.tree
    score = subject.notation.short(tree.criterion_)
    lines = ["digraph tree {", "  ordering=out", "  node [shape=box]"]
    for node in listed_nodes(tree):
        rows = counts_text(tree, node)
        dashed = "" if node.weight else " style=dashed"
        if node.split is None:
            look = f"shape=ellipse label={_label(answer_text(node.label), rows)}{dashed}"
        else:
            scored = f"{score} {figure(tree, node.split.score)}"
            look = f"label={_label(clipped(node.attribute), scored, rows)}"
        lines.append(f"  {node.index} [{look}]")
        if node.parent and node.condition:
            label = _label(branch_text(node.condition, whole=True))
            lines.append(f"  {node.parent.index} -> {node.index} [label={label}{dashed}]")
    caption = _label(*filter(None, [subject.name, empty_remark(tree)]))
    return "\n".join([*lines, f"  graph [label={caption}]", "}\n"])


_DOT_ESCAPES = str.maketrans({"\\": "\\\\", '"': '\\"', "&": "&amp;"})


def _label(*lines: object) -> str:
    return '"' + "\\n".join(one_line(line).translate(_DOT_ESCAPES) for line in lines) + '"'


def tree_j48(subject: Subject) -> str:
    """As Weka prints a J48 tree, so that the two can be compared line by line."""
    tree = subject.tree
    lines = [subject.name, "-" * 18, *[""] * (not tree.root_.is_leaf)]
    for node in listed_nodes(tree):
        leaf = f": {answer_text(node.label)} ({_j48_rows(tree, node)})" if node.is_leaf else ""
        if node.condition or leaf:
            lines.append(one_line(_j48_branch(node) + leaf))
    lines += [*filter(None, [empty_remark(tree)]), ""]
    lines += [
        f"Number of Leaves  : \t{tree.n_leaves_}",
        "",
        f"Size of the tree : \t{tree.n_nodes_}",
    ]
    return "\n".join(lines) + "\n"


def _j48_branch(node: Node) -> str:
    if node.condition is None:
        return ""
    attribute, op, value = node.condition
    if isinstance(value, float):
        value = decimals(value, 6).rstrip("0").removesuffix(".")
    text = group_text(value, whole=True) if isinstance(value, tuple) else clipped(value)
    beyond = f"[{node.depth}] " if node.depth > MOST_INDENTS else ""
    return f"{'|   ' * min(node.depth - 1, MOST_INDENTS)}{beyond}{clipped(attribute)} {op} {text}"


def _j48_rows(tree: DecisionTree, node: Node) -> str:
    """The leaf's rows, and those of them that it gets wrong, if any."""
    wrong = [node.errors] if node.errors > 1e-6 and not tree.settings_.regression else []
    return "/".join(repr(float(decimals(rows, 2))) for rows in [node.weight, *wrong])
