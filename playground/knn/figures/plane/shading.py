"""Regions as small palette PNGs, which travel and draw far faster than a heatmap.

Row 0 of an array is at the bottom of its picture.
"""

import io
from collections.abc import Sequence

import numpy as np
from PIL import Image, ImageColor

from playground.charts.style import MUTED, number_colours

# A pixel is one byte: a shade of one of the colours, or a line.
CLEAR, BOUNDARY, CELL_EDGE = 253, 254, 255
MOST_SHADES = 24
WINNER_OPACITY, MOST_OPAQUE, SURFACE_OPACITY = 57, 120, 190
PALE_COLOURS = 8  # more than these cannot be told apart when they are pale

_SURFACE_PALETTE = [
    (*ImageColor.getrgb(colour), SURFACE_OPACITY)
    for colour in number_colours(np.linspace(0, 1, CLEAR))
]


def regions_png(
    labels: np.ndarray,
    colours: Sequence[str],
    strength: np.ndarray | None = None,
    cells: np.ndarray | None = None,
) -> bytes:
    """`labels` are places in `colours` or NaN, and `strength` runs from 0 to 1."""
    is_clear = np.isnan(labels) if labels.dtype.kind == "f" else None
    if is_clear is not None:
        labels = np.nan_to_num(labels).astype(np.uint8)
    distinct, places = np.unique(colours, return_inverse=True)
    shades = 1 if strength is None else min(MOST_SHADES, CLEAR // len(distinct))
    pixels = (places * shades).astype(np.uint8).take(labels)
    if strength is None:
        opacities = [WINNER_OPACITY if len(distinct) <= PALE_COLOURS else MOST_OPAQUE]
    else:
        pixels += np.rint(strength * (shades - 1)).astype(np.uint8)
        opacities = np.linspace(0, MOST_OPAQUE, shades).astype(int).tolist()
    palette = [(*ImageColor.getrgb(str(c)), opacity) for c in distinct for opacity in opacities]
    if is_clear is None:
        return _png(pixels, palette, cells, labels)
    return _png(np.where(is_clear, np.uint8(CLEAR), pixels), palette, cells)


def surface_png(shares: np.ndarray, cells: np.ndarray | None = None) -> bytes:
    """`shares` are places on the scale of numbers, from 0 to 1. NaN is left clear."""
    pixels = np.nan_to_num(np.rint(shares.clip(0, 1) * (CLEAR - 1)), nan=CLEAR).astype(np.uint8)
    if cells is not None:
        pixels = enlarged(pixels, len(cells))
    return _png(pixels, _SURFACE_PALETTE, cells)


def enlarged(pixels: np.ndarray, side: int) -> np.ndarray:
    return pixels[np.ix_(*(np.arange(side) * size // side for size in pixels.shape))]


def cells_png(cells: np.ndarray) -> bytes:
    return _png(np.full(cells.shape, CLEAR, np.uint8), [], cells)


def _png(
    pixels: np.ndarray,
    palette: Sequence[tuple[int, ...]],
    cells: np.ndarray | None,
    labels: np.ndarray | None = None,
) -> bytes:
    for areas, line in ((cells, CELL_EDGE), (labels, BOUNDARY)):
        if areas is not None:
            pixels[_edges(areas)] = line
    table = np.zeros((256, 4), np.uint8)
    table[: len(palette)] = np.reshape(palette, (-1, 4))
    table[[BOUNDARY, CELL_EDGE]] = [(*ImageColor.getrgb(MUTED), alpha) for alpha in (255, 130)]
    image = Image.fromarray(pixels[::-1])
    image.putpalette(table[:, :3].tobytes())
    file = io.BytesIO()
    image.save(file, "PNG", transparency=table[:, 3].tobytes(), compress_level=1)
    return file.getvalue()


def _edges(areas: np.ndarray) -> np.ndarray:
    edges = np.zeros(areas.shape, bool)
    edges[:, :-1] = areas[:, :-1] != areas[:, 1:]
    edges[:-1] |= areas[:-1] != areas[1:]
    return edges
