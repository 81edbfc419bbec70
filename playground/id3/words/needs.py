"""Where a table falls short of what a tree needs."""

from mlcore import Table
from mlcore.id3 import DecisionTree, class_trouble, find_contradictions, thin_leaves
from playground.document.words import count, percent, row_list

MOST_GROUPS = 3


def needs(table: Table, tree: DecisionTree) -> list[str]:
    """A sentence for each need that the table does not meet."""
    of_classes = (
        [] if tree.settings_.regression else [_class_column(table, tree), _contradictions(table)]
    )
    return [sentence for sentence in [*of_classes, _thin_leaves(tree)] if sentence]


def _class_column(table: Table, tree: DecisionTree) -> str:
    if not (trouble := class_trouble(table.y)):
        return ""
    fault, remedy = {
        "continuous": ("looks like a measurement", "Take it as a number, for a regression tree"),
        "distinct": ("differs in most rows", "Choose another class column"),
    }[trouble]
    return (
        f"{table.target} {fault}: it has {len(tree.classes_):,} values, and a tree of classes "
        f"needs only a few. {remedy}, or group its values."
    )


def _contradictions(table: Table) -> str:
    found = find_contradictions(table.X, table.y)
    if not found.groups:
        return ""
    groups = [row_list(table.row_numbers[rows]) for rows in found.groups[:MOST_GROUPS]]
    if len(found.groups) > MOST_GROUPS:
        groups.append(f"and {count(len(found.groups) - MOST_GROUPS, 'more group')}")
    # One wrong row in thousands must not be rounded up to a perfect score.
    best = "just under 100%" if found.best_accuracy >= 0.9995 else percent(found.best_accuracy)
    return (
        f"Some rows agree on every attribute but differ in class: {'; '.join(groups)}. "
        f"The best accuracy possible on this table is {best}."
    )


def _thin_leaves(tree: DecisionTree) -> str:
    if not (thin := thin_leaves(tree)):
        return ""
    return (
        f"{thin:,} of {count(tree.n_leaves_, 'leaf', 'leaves')} {'rests' if thin == 1 else 'rest'} "
        "on only one or two rows, which is little evidence for a rule."
    )
