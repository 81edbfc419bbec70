"""Pictures of the model on a plane, in which every pixel is what `predict` says.

pictures.py asks a question of each pixel, and paint.py answers whole tiles at once wherever
bounds.py shows that it may. slices.py measures from pixels to rows.
"""

from mlcore.knn.regions.ball import ball_outline
from mlcore.knn.regions.pictures import (
    Regions,
    Surface,
    VoteShares,
    decision_regions,
    nearest_cells,
    regression_surface,
    vote_shares,
)

__all__ = [
    "Regions",
    "Surface",
    "VoteShares",
    "ball_outline",
    "decision_regions",
    "nearest_cells",
    "regression_surface",
    "vote_shares",
]
