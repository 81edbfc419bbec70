"""The tree as a picture: `view` chooses, `plan` places, `drawing` makes shapes of it."""

from playground.figures.tree.picture import tree_figure
from playground.figures.tree.view import top_for

__all__ = ["top_for", "tree_figure"]
