"""The tree as a picture.

`folding` chooses the nodes in view, `cards` and `rows` fill them, `layout` places them, and
`drawing` makes shapes of it all, which `as_plotly` and `as_svg` write out.
"""

from playground.id3.figures.tree.folding import Viewpoint, top_for
from playground.id3.figures.tree.picture import tree_figure, tree_svg
from playground.id3.figures.tree.preview import preview_figure
from playground.id3.figures.tree.rows import Palette

__all__ = ["Palette", "Viewpoint", "preview_figure", "top_for", "tree_figure", "tree_svg"]
