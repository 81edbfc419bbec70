"""The tree as a Python function that needs nothing installed."""

from collections import deque
from collections.abc import Iterator

from mlcore.data.reading import Table
from mlcore.id3 import Condition, ID3Classifier, Node
from mlcore.kinds import MISSING

# Python allows only so much indentation, so a deeper subtree gets a function of its own.
MOST_NESTING = 25

_PREAMBLE = '''\
"""A decision tree grown by ID3. Call predict with a mapping from attribute to value."""

from math import isnan, nan

TARGET = {target!r}
CATEGORICAL = {categorical!r}
NUMERIC = {numeric!r}


def as_text(cell):
    """A cell as the tree spells it. Every kind of blank is {missing!r}."""
    if isinstance(cell, float):
        return {missing!r} if isnan(cell) else str(cell + 0.0).removesuffix(".0")
    return {missing!r} if cell is None or str(cell) == "" else str(cell)


def as_number(cell):
    return nan if as_text(cell) == {missing!r} else float(cell)


def predict(row):
    """The row's class. A value that has no branch takes the majority where it stops."""
    texts = {{name: as_text(row[name]) for name in CATEGORICAL}}
    numbers = {{name: as_number(row[name]) for name in NUMERIC}}
    return node_0(texts | numbers)'''


def tree_python(table: Table, tree: ID3Classifier) -> str:
    tested = dict.fromkeys(node.attribute for node in tree.nodes() if not node.is_leaf)
    numeric = set(tree.numeric_)
    preamble = _PREAMBLE.format(
        target=table.target,
        categorical=[name for name in tested if name not in numeric],
        numeric=[name for name in tested if name in numeric],
        missing=MISSING,
    )
    lines = [preamble]
    waiting = deque([tree.root_])
    while waiting:
        top = waiting.popleft()
        lines += ["", "", f"def node_{top.index}(row):", *_body(top, 1, numeric, waiting)]
    return "\n".join(lines) + "\n"


def _body(node: Node, level: int, numeric: set[str], waiting: deque[Node]) -> Iterator[str]:
    """Every branch returns, so no `elif` is needed: thousands of those would nest too."""
    indent = "    " * level
    if level > MOST_NESTING and not node.is_leaf:
        waiting.append(node)
        yield f"{indent}return node_{node.index}(row)"
        return
    for child in node.children:
        assert child.condition
        yield f"{indent}if {_test(child.condition, numeric)}:"
        yield from _body(child, level + 1, numeric, waiting)
    yield f"{indent}return {node.label!r}"


def _test(condition: Condition, numeric: set[str]) -> str:
    attribute, op, value = condition
    cell = f"row[{attribute!r}]"
    if op != "=":
        return f"{cell} {op} {value!r}"
    return f"isnan({cell})" if attribute in numeric else f"{cell} == {value!r}"
