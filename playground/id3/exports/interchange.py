"""The tree for other programs: JSON and Graphviz. Both are flat lists, so depth is no limit."""

import json
from typing import Any

from mlcore.data.reading import Table
from mlcore.id3 import ID3Classifier, Node
from playground.document.render import one_line
from playground.document.words import decimals
from playground.id3.words.phrases import CRITERION_NAMES, branch_text, counts_text


def tree_json(table: Table, tree: ID3Classifier) -> str:
    """Nodes are listed depth first, and name each other by their place in that list."""
    record = {
        "target": table.target,
        "classes": tree.classes_.tolist(),
        "attributes": tree.attributes_,
        "numeric": tree.numeric_,
        "criterion": tree.criterion,
        "nodes": [_node_record(tree, node) for node in tree.nodes()],
    }
    return json.dumps(record, ensure_ascii=False, indent=2) + "\n"


def _node_record(tree: ID3Classifier, node: Node) -> dict[str, Any]:
    record = {
        "id": node.index,
        "condition": node.condition and node.condition._asdict(),
        "label": node.label,
        "counts": {str(tree.classes_[c]): int(node.counts[c]) for c in node.counts.nonzero()[0]},
    }
    if node.split is None:
        return record | {"stop": node.stop}
    return record | {
        "attribute": node.attribute,
        "threshold": node.threshold,
        "gain": node.split.gain,
        "score": node.split.score,
        "children": [child.index for child in node.children],
    }


def tree_dot(tree: ID3Classifier) -> str:
    lines = ["digraph tree {", "  ordering=out", "  node [shape=box]"]
    for node in tree.nodes():
        rows = counts_text(tree, node)
        dashed = "" if node.n_rows else " style=dashed"
        if node.split is None:
            look = f"shape=ellipse label={_label(node.label, rows)}{dashed}"
        else:
            score = f"{CRITERION_NAMES[tree.criterion]} {decimals(node.split.score)}"
            look = f"label={_label(node.attribute, score, rows)}"
        lines.append(f"  {node.index} [{look}]")
        if node.parent and node.condition:
            label = _label(branch_text(node.condition))
            lines.append(f"  {node.parent.index} -> {node.index} [label={label}{dashed}]")
    return "\n".join([*lines, "}\n"])


_DOT_ESCAPES = str.maketrans({"\\": "\\\\", '"': '\\"', "&": "&amp;"})


def _label(*lines: object) -> str:
    return '"' + "\\n".join(one_line(line).translate(_DOT_ESCAPES) for line in lines) + '"'
