"""The tree as a Python function that needs nothing installed, and reads cells as the page does."""

import inspect
from collections import deque
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from typing import Any

import pandas as pd

from mlcore import Table
from mlcore.id3 import Condition, DecisionTree, Node
from mlcore.kinds import MISSING
from playground.id3.exports import cells
from playground.id3.exports.interchange import LongTexts
from playground.id3.exports.subject import Subject

# Python allows only so much indentation, so a deeper subtree gets a function of its own.
MOST_NESTING = 25

_HEAD = '''\
"""{name}. Call predict with a row: a mapping from each column's name to its cell.

Rows may come from csv.DictReader or from pandas. The tree is first; below it is how cells are read.
"""

{imports}

TARGET = {target!r}


def predict(row):
    """The row's answer. A value that has no branch takes the answer of the node where it stops."""
    row = read_row(row, COLUMNS)
    return {answer}'''

_SHARING = '''

def weighed(row):
    """A row with a missing value goes down every branch, by the branch's share of the rows."""
    totals, waiting = {}, [(0, 1.0)]
    while waiting:
        node, weight = waiting.pop()
        name, answers, branches = NODES[node]
        if name is not None and row[name] is None:
            waiting += [(child, weight * share) for child, share, _ in branches]
        elif taken := [child for child, _, test in branches if test(row[name])]:
            waiting.append((taken[0], weight))
        else:
            for answer, share in answers.items():
                totals[answer] = totals.get(answer, 0) + weight * share
    return totals


def largest(totals):
    """A tie goes to the class that comes first in the table."""
    return next(c for c in CLASSES if totals.get(c, 0) >= max(totals.values()) - 1e-9)

'''


def tree_python(subject: Subject) -> str:
    table, tree, texts = subject.table, subject.tree, LongTexts()
    settings = tree.settings_
    answer = "node_0(row)"
    if settings.fractional:
        mean = "sum(mean * weight for mean, weight in weighed(row).items())"
        answer = mean if settings.regression else "largest(weighed(row))"
    body = list(_as_table(table, tree, texts) if settings.fractional else _as_tests(tree, texts))
    tested = dict.fromkeys(node.attribute for node in tree.nodes(empty=False) if node.attribute)
    typed = table.cells
    columns = [f"    {name!r}: {_column(table, tree, typed[name], texts)!r}," for name in tested]
    if texts:
        answer = f"LONG_TEXTS.get(answer := {answer}, answer)"
        body += ["", "", f"LONG_TEXTS = { {short: text for text, short in texts.items()}!r}"]
    _, imports, reading = inspect.getsource(cells).split("\n\n", 2)
    head = _HEAD.format(name=subject.name, imports=imports, target=table.target, answer=answer)
    return "\n".join([head, *body, "", reading, "", "COLUMNS = {", *columns, "}", ""])


def _as_tests(tree: DecisionTree, texts: LongTexts) -> Iterator[str]:
    """Every branch returns, so no `elif` is needed: thousands of those would nest too."""

    def body(node: Node, level: int) -> Iterator[str]:
        indent = "    " * level
        if level > MOST_NESTING and not node.is_leaf:
            waiting.append(node)
            yield f"{indent}return node_{node.index}(row)"
            return
        for child in node.filled_children:
            assert child.condition
            cell = f"row[{node.attribute!r}]"
            yield f"{indent}if {_test(cell, child.condition, node, texts)}:"
            yield from body(child, level + 1)
        yield f"{indent}return {texts.short(node.label)!r}"

    waiting = deque([tree.root_])
    while waiting:
        top = waiting.popleft()
        yield from ["", "", f"def node_{top.index}(row):", *body(top, 1)]


def _as_table(table: Table, tree: DecisionTree, texts: LongTexts) -> Iterator[str]:
    yield _SHARING
    if not tree.settings_.regression:
        yield f"CLASSES = {[*map(texts.short, table.y.unique().tolist())]!r}"
    yield "# Each node: the column that it tests, its answers' shares, and its branches."
    yield "NODES = {"
    for node in tree.nodes(empty=False):
        shares = {
            texts.short(tree.classes_.item(c)): node.shares.item(c)
            for c in node.counts.nonzero()[0]
        }
        branches = ", ".join(
            f"({child.index}, {child.weight / node.weight!r}, "
            f"lambda cell: {_test('cell', child.condition, node, texts)})"
            for child in node.filled_children
            if child.condition
        )
        answers = shares or {node.label: 1}
        yield f"    {node.index}: ({node.attribute!r}, {answers!r}, [{branches}]),"
    yield "}"


def _test(cell: str, condition: Condition, decision: Node, texts: LongTexts) -> str:
    _, op, value = condition
    if decision.threshold is None:
        return f"{cell} {'in' if op == 'in' else '=='} {texts.short(value)!r}"
    return f"isnan({cell})" if op == "=" else f"{cell} {op} {value!r}"


def _column(
    table: Table, tree: DecisionTree, typed: pd.Series, texts: LongTexts
) -> cells.Numbers | cells.Categories:
    """The general rules, and then each cell of this table that they would read otherwise."""
    name = str(typed.name)
    column, fractional = table.schema[name], tree.settings_.fractional
    rule: cells.Numbers | cells.Categories
    if name in table.numeric:
        unit = tuple(filter(None, [column.prefix.strip(), column.suffix.strip()]))
        rule = cells.Numbers(table.schema.decimal, unit, shared=fractional)
    else:
        values = [*map(texts.short, tree.values_[name])]
        rule = cells.Categories(values, table.schema.merge_spellings, shared=fractional)
    typed = typed.iloc[table.row_numbers - 1].str.strip()
    pairs = pd.DataFrame({"typed": typed.array, "read": table.X[name].array}).drop_duplicates()
    odd: dict[str, Any] = {}
    for text, read in pairs.itertuples(index=False):
        wanted = MISSING if pd.isna(read) else texts.short(read)
        found = None
        with suppress(ValueError):
            found = rule.value_of(text)
        if found != wanted or (wanted == MISSING and isinstance(rule, cells.Categories)):
            odd[text] = wanted
    return replace(rule, odd=odd)
