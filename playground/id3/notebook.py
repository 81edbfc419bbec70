"""A fitted tree in a notebook: its picture, and its working."""

import pandas as pd

from mlcore import Limits, Table
from mlcore.data import Column, Schema
from mlcore.id3 import DecisionTree
from mlcore.kinds import MISSING
from playground.document.blocks import Paragraph
from playground.document.notebook import Shown
from playground.id3.exports.solution import solution
from playground.id3.exports.subject import Subject
from playground.id3.figures.tree import tree_svg
from playground.id3.words.listings import tree_listing, tree_summary
from playground.id3.words.notation import NOTATIONS, notation_name


def show(model: DecisionTree, working: bool = True, notation: str = "info") -> Shown:
    """The tree and its worked solution, in the `notation` of your book."""
    written = NOTATIONS[notation_name(notation)]
    picture = tree_svg(model, "Decision tree", written, printed=True)
    if not working:
        return Shown([Paragraph(tree_summary(model)), *tree_listing(model)], [picture])
    subject = Subject(_training_table(model), model, notation=written, pruning=model.pruning_)
    return Shown(solution(subject), [picture])


def _training_table(tree: DecisionTree) -> Table:
    X, y = tree.training_
    regression, numeric = tree.settings_.regression, tree.numeric_
    target = "value" if regression else "class"
    while target in X:
        target += "'"
    columns = [Column(name, kind="number" if name in numeric else "category") for name in X]
    columns.append(Column(target, "target", "number" if regression else "category"))
    # In a table, a row whose class is ? has none, and would be left out.
    labels = y.astype(str).replace(r"^\s*\??\s*$", f"“{MISSING}”", regex=True)
    cells = pd.concat([X.astype(str).fillna(MISSING), labels.rename(target)], axis=1)
    limits = Limits(rows=len(cells), columns=cells.shape[1], cells=cells.size)
    return Table.of(cells, Schema(tuple(columns), merge_spellings=False), limits)
