"""The tree as a picture.

`folding` chooses the nodes in view, `cards` and `rows` fill them, `layout` places them, and
`drawing` makes shapes of it all, which `as_plotly` and `as_svg` write out. `picture`, `preview` and
`still` put these together for the page, for a candidate and for a file.
"""

from playground.id3.figures.tree.folding import Viewpoint, top_for
from playground.id3.figures.tree.picture import tree_figure
from playground.id3.figures.tree.preview import preview_figure
from playground.id3.figures.tree.rows import Palette
from playground.id3.figures.tree.still import tree_svg

__all__ = ["Palette", "Viewpoint", "preview_figure", "top_for", "tree_figure", "tree_svg"]
