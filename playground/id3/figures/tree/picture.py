"""The picture of a tree: choose what is in view, plan it, and draw it."""

from collections.abc import Collection

from mlcore.id3 import ID3Classifier
from playground.charts.style import Figure
from playground.document.words import count
from playground.id3.figures.tree.as_plotly import as_plotly
from playground.id3.figures.tree.cards import Cards, Styles
from playground.id3.figures.tree.drawing import Drawing
from playground.id3.figures.tree.plan import Plan, plan
from playground.id3.figures.tree.shapes import Picture
from playground.id3.figures.tree.view import View, ancestors, open_by_default, raised, view_of
from playground.id3.words.notation import DEFAULT, Notation

# What is still legible when it is scaled down into the page's box.
WIDEST, TALLEST = 820, 560
# A tree this small is stepped through unfolded, so that no node ever moves.
MOST_STEPPED_WHOLE = 60


def tree_figure(
    tree: ID3Classifier,
    *,
    top: int = 0,
    toggled: Collection[int] = frozenset(),
    selected: int | None = None,
    lit: Collection[int] = (),
    step: int | None = None,
    notation: Notation = DEFAULT,
    styles: Styles | None = None,
) -> Figure:
    """The tree from `top` down, in pixels, with its click targets in `layout.meta`.

    `toggled` flips nodes' default folds. `selected`, `lit` and `step` are kept in view, and nodes
    after `step` are not decided yet. `styles` gives each class a style number and a name.
    """
    focus = [index for index in (selected, step) if index is not None]
    top = raised(tree, top, focus)
    cards = Cards(tree, top, notation, styles or {})
    whole = step is not None and tree.node(top).size <= MOST_STEPPED_WHOLE
    default = open_by_default(tree, top, lambda view: whole or _fits(view, cards))
    pinned = ancestors(tree, [*focus, *lit], top) | ({step} if step is not None else set())
    view = view_of(
        tree,
        top,
        lambda index: index in pinned or (index in default) != (index in toggled),
        kept={*pinned, *focus, *lit},
    )
    # Fold buttons would be clutter on a tree that is in view as a whole.
    foldable = bool(toggled) or _is_folded(tree, view_of(tree, top, default.__contains__))
    planned = plan(view, cards, with_pills=foldable)
    toggles = {key for key, card in planned.cards.items() if foldable and card.fold} - pinned
    return as_plotly(_draw(tree, top, planned, cards, toggles, selected, set(lit), step))


def still_picture(tree: ID3Classifier, notation: Notation, most_nodes: int) -> Picture:
    """For a file: all of a tree of up to `most_nodes`, and the legible top of a larger one."""
    cards = Cards(tree, 0, notation, {})
    whole = tree.n_nodes_ <= most_nodes
    default = open_by_default(tree, 0, lambda view: whole or _fits(view, cards))
    view = view_of(tree, 0, default.__contains__)
    planned = plan(view, cards, with_pills=_is_folded(tree, view))
    folded = {key for key, card in planned.cards.items() if card.fold} - default
    return _draw(tree, 0, planned, cards, folded, None, set(), None)


def _fits(view: View, cards: Cards) -> bool:
    planned = plan(view, cards, with_pills=False)
    return planned.width <= WIDEST and planned.height <= TALLEST


def _is_folded(tree: ID3Classifier, view: View) -> bool:
    in_view = (tree.node(index) for level in view.levels() for index in level)
    return any(not node.is_leaf and node.index not in view.children for node in in_view)


def _draw(
    tree: ID3Classifier,
    top: int,
    planned: Plan,
    cards: Cards,
    toggles: set[int],
    selected: int | None,
    lit: set[int],
    step: int | None,
) -> Picture:
    node = tree.node(top)
    above = f"↑ {count(node.depth, 'level')} above" if top else ""
    drawing = Drawing(planned, cards.legend(), above)
    if node.parent:
        drawing.way_up(node.parent.index, above, "Go up one level")
    waiting = [top]
    while waiting:
        key = waiting.pop()
        decided = step is None or key <= step
        card = planned.cards[key] if decided else cards.waiting(key)
        drawing.card(key, card, key == selected, key in lit)
        is_open = key in planned.children
        if decided and key in toggles:
            under = f"the {card.fold.removeprefix('+ ')} under {tree.node(key).attribute}"
            text, verb = ("−", "Fold") if is_open else (card.fold, "Unfold")
            drawing.toggle(key, text, f"{verb} {under}")
        if decided and is_open:
            drawing.branches(key, key in toggles, lit)
            waiting += reversed(planned.children[key])
    return drawing.picture
