"""The tree as a picture: `view` chooses, `plan` places, `drawing` makes shapes of it."""

from playground.id3.figures.tree.picture import tree_figure
from playground.id3.figures.tree.view import top_for

__all__ = ["top_for", "tree_figure"]
