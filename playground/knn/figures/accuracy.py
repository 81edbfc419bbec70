"""Accuracy, or error, against k."""

from playground.charts.style import ACCENT, COLOURS, INK, MUTED, Figure, axis, figure, upright_line
from playground.knn.evaluation import LEFT_OUT, Curves

LOOKS = {
    "Training": {"color": MUTED, "dash": "dot"},
    LEFT_OUT: {"color": ACCENT},
    "Test": {"color": COLOURS[4], "dash": "7px,3px"},
}


def curves_figure(curves: Curves, k: int) -> Figure:
    ks, best = curves.k.tolist(), int(curves.best_ks[0])
    best_score = float(curves.lines[LEFT_OUT][best - 1])
    hover = "k = %{x}: %{y:.3f}" if curves.is_error else "k = %{x}: %{y:.1%}"
    traces = [
        {"type": "scatter", "name": name, "x": ks, "y": scores.tolist(), "line": LOOKS[name]}
        | {"mode": "lines+markers" if len(ks) < 15 else "lines", "hovertemplate": hover}
        for name, scores in curves.lines.items()
    ]
    star = {"symbol": "star", "size": 14, "color": INK}
    traces.append(
        {"type": "scatter", "name": f"Best: k = {best}", "x": [best], "y": [best_score]}
        | {"mode": "markers", "marker": star, "hoverinfo": "skip", "cliponaxis": False}
        | {"showlegend": False}
    )
    return figure(
        traces,
        height=270,
        showlegend=True,
        hovermode="x",
        margin={"l": 60, "r": 12, "t": 30, "b": 44},
        xaxis=axis("k", range=[0.5, ks[-1] + 0.5], dtick=1 if len(ks) < 15 else None),
        yaxis=axis(curves.score) if curves.is_error else axis("Accuracy", tickformat=".1~%"),
        shapes=[upright_line(k)],
    )
