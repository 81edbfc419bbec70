"""Predicted numbers against the right ones."""

from playground.charts.style import ACCENT, MUTED, Figure, axis, figure
from playground.evaluation.scores import Scores

MOST_DOTS = 1000


def predictions_figure(scores: Scores) -> Figure:
    """A perfect prediction lies on the diagonal."""
    step = len(scores.actual) // (MOST_DOTS + 1) + 1
    actual, predicted = (
        a[::step].astype(float).tolist() for a in (scores.actual, scores.predicted)
    )
    ends = [min(*actual, *predicted), max(*actual, *predicted)]
    diagonal = {"mode": "lines", "line": {"color": MUTED, "dash": "dot"}, "hoverinfo": "skip"}
    dots = {
        "mode": "markers",
        "marker": {"color": ACCENT, "size": 7, "opacity": 0.7},
        "customdata": scores.row_numbers[::step].tolist(),
        "hovertemplate": "Row %{customdata}: %{x}, predicted %{y:.3f}<extra></extra>",
    }
    return figure(
        [
            {"type": "scatter", "x": ends, "y": ends, **diagonal},
            {"type": "scatter", "x": actual, "y": predicted, **dots},
        ],
        height=240,
        xaxis=axis("Actual" if step == 1 else f"Actual (one row in {step:,} is drawn)"),
        yaxis=axis("Predicted"),
    )
