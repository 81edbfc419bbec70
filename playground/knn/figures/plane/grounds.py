"""The picture's ground: axes or rings, and the shading or the fitted curve."""

import numpy as np

from playground.charts.style import INK, MUTED, Figure, PlotlyTrace, axis, figure, literal
from playground.document.words import as_typed, shortened
from playground.knn.figures.plane.frame import ground, round_numbers, trace_at
from playground.knn.figures.plane.points import number_scale
from playground.knn.figures.plane.queries import HALO
from playground.knn.figures.plane.shading import cells_png, enlarged, regions_png, surface_png
from playground.knn.lab import KnnLab
from playground.knn.layouts import CIRCLE, Layout, bands
from playground.knn.regions import PIXELS, shading_of, slice_key, voronoi_cells
from playground.knn.scene import KnnScene

CURVE_LINE = {"color": "#e69f00", "width": 3}
LETTER = 7  # pixels
LONGEST_BAND_NAME = 14
COLOUR_BAR = 74  # the margin that it needs


def ground_of(lab: KnnLab, layout: Layout, shaded: bool) -> Figure:
    scene = lab.scene
    key = (slice_key(lab, layout), scene.cells, scene.classes)
    if layout.kind == "distances":
        under = _rings(layout)
    elif scene.is_curve:
        under = ground(scene)
    else:
        png = lab.memory.get("png", key, lambda: _png(lab, layout)) if shaded else None
        under = ground(scene, png=png, view=layout.view)
    if layout.kind == "grid":
        _add_bands(under, scene, layout)
    if scene.predicts_numbers and not (scene.is_curve and layout.kind == "plane"):
        _add_colour_bar(under, scene)
    return under


def _png(lab: KnnLab, layout: Layout) -> bytes | None:
    scene, shading, cells = lab.scene, shading_of(lab, layout), voronoi_cells(lab, layout)
    if shading is None:
        return None if cells is None else cells_png(cells)

    def sharp(pixels: np.ndarray) -> np.ndarray:
        """The browser would blur the edges of a grid's few large pixels."""
        return enlarged(pixels, PIXELS) if layout.kind == "grid" else pixels

    if scene.predicts_numbers:
        low, high = scene.target_range
        return surface_png(sharp((shading.answers - low) / (high - low)), cells)
    strength = None
    if shading.shares is not None:
        # An even vote is clear, and a unanimous one has the strongest colour.
        classes = len(lab.model.knn.classes_)
        even = 1 / classes if classes > 1 else 0
        strength = sharp(np.clip((np.nan_to_num(shading.shares) - even) / (1 - even), 0, 1))
    colours = [style.colour for style in scene.styles]
    return regions_png(sharp(shading.answers), colours, strength, cells)


def curve_traces(lab: KnnLab, layout: Layout) -> list[PlotlyTrace]:
    """Drawn over the points, or many of them would hide it."""
    if not lab.scene.is_curve or (shading := shading_of(lab, layout)) is None:
        return []
    (heights,) = shading.answers
    across = layout.view.x0 + (np.arange(len(heights)) + 0.5) * layout.view.spans[0] / len(heights)
    return [trace_at(np.column_stack([across, heights]), mode="lines", line=CURVE_LINE)]


def _add_bands(under: Figure, scene: KnnScene, layout: Layout) -> None:
    """Names the categories along their axes, and rules lines between them."""
    margin, view, lines = under["layout"]["margin"], layout.view, []
    for place, feature in enumerate(scene.drawn):
        if feature in scene.numeric:
            continue
        names = [shortened(name, LONGEST_BAND_NAME) for name in bands(scene, feature)]
        ticks = {"tickvals": list(range(len(names))), "ticktext": list(map(literal, names))}
        under["layout"][("xaxis", "yaxis")[place]] |= ticks | {"showgrid": False}
        room = LETTER * max(map(len, names))
        if place == 1:
            margin["l"] = 34 + room
        elif room * len(names) > 330:
            under["layout"]["xaxis"]["tickangle"] = -40
            margin["b"] = 104
        ends = (view[2:], view[:2])[place]
        for edge in np.arange(1, len(names)) - 0.5:
            lines += [(edge, end)[:: 1 - 2 * place] for end in (*ends, np.nan)]
    rules = np.reshape(lines, (-1, 2))
    under["data"].append(trace_at(rules, mode="lines", line={"color": MUTED, "width": 1}))


def _rings(layout: Layout) -> Figure:
    x0, x1, y0, y1 = layout.view
    radii = [radius for radius in round_numbers(0, x1 * 0.94) if radius]
    rings = np.vstack([np.vstack([CIRCLE * radius, [np.nan, np.nan]]) for radius in radii])
    labels = trace_at(
        np.outer(radii, [0, 1]),
        mode="text",
        text=[f"d = {as_typed(radius)}" for radius in radii],
        textposition="top center",
        textfont={"size": 14, "color": INK, "shadow": HALO},
    )
    return figure(
        [trace_at(rings, mode="lines", line={"color": MUTED, "width": 0.7}), labels],
        margin={"l": 6, "r": 6, "t": 6, "b": 6, "autoexpand": False},
        xaxis=axis(range=[x0, x1], visible=False),
        yaxis=axis(range=[y0, y1], visible=False),
        images=[],
    )


def _add_colour_bar(under: Figure, scene: KnnScene) -> None:
    title = {"text": literal(shortened(scene.target_title, 40)), "side": "right"}
    bar = {"title": title, "thickness": 12, "outlinewidth": 0, "x": 1, "xpad": 8, "ypad": 0}
    marker = number_scale(scene) | {"color": [0], "size": 0, "showscale": True, "colorbar": bar}
    under["data"].append(
        {"type": "scatter", "mode": "markers", "x": [None], "y": [None], "marker": marker}
    )
    longest = max(len(as_typed(tick)) for tick in round_numbers(*scene.target_range))
    under["layout"]["margin"]["r"] = COLOUR_BAR + LETTER * (min(longest, 7) - 3)
