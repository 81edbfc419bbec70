"""Regions as small palette PNGs, which travel and draw far faster than a heatmap."""

import io

import numpy as np
from PIL import Image, ImageColor

from playground.charts.style import COLOURS, MUTED

# A pixel is one byte: a shade of one of the colours, or a boundary.
SHADES = 24
BOUNDARY = len(COLOURS) * SHADES
CELL_EDGE = BOUNDARY + 1
WINNER_SHADE = 11
MOST_OPAQUE = 120

_PALETTE = [
    part
    for colour in [*np.repeat(COLOURS, SHADES), MUTED, MUTED]
    for part in ImageColor.getrgb(str(colour))
]
_OPACITY = bytes([*np.linspace(0, MOST_OPAQUE, SHADES).astype(int)] * len(COLOURS) + [255, 130])


def shading_png(
    labels: np.ndarray | None, strength: np.ndarray | None = None, cells: np.ndarray | None = None
) -> bytes:
    """`labels` are class numbers, `strength` runs from 0 to 1, and row 0 is at the bottom."""
    if labels is None:
        pixels = np.zeros_like(cells, np.uint8)
    else:
        labels = labels.astype(np.uint8)
        shade = WINNER_SHADE if strength is None else np.rint(strength * (SHADES - 1))
        pixels = (labels & (len(COLOURS) - 1)) * np.uint8(SHADES) + np.asarray(shade, np.uint8)
    for areas, line in ((cells, CELL_EDGE), (labels, BOUNDARY)):
        if areas is not None:
            pixels[_edges(areas)] = line
    image = Image.fromarray(pixels[::-1])
    image.putpalette(_PALETTE)
    file = io.BytesIO()
    image.save(file, "PNG", transparency=_OPACITY, compress_level=1)
    return file.getvalue()


def _edges(areas: np.ndarray) -> np.ndarray:
    edges = np.zeros(areas.shape, bool)
    edges[:, :-1] = areas[:, :-1] != areas[:, 1:]
    edges[:-1] |= areas[:-1] != areas[1:]
    return edges
