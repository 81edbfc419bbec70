"""Accuracy against k."""

from mlcore.knn import AccuracyByK
from playground.charts.style import ACCENT, INK, MUTED, Figure, axis, figure, upright_line


def accuracy_figure(curve: AccuracyByK, k: int) -> Figure:
    ks, best = curve.k.tolist(), int(curve.best_k)
    best_score = float(curve.leave_one_out[ks.index(best)])
    hover = "k = %{x}: %{y:.1%}"
    lines = [
        ("Training", curve.training, {"color": MUTED, "dash": "dot"}),
        ("Leave-one-out", curve.leave_one_out, {"color": ACCENT}),
    ]
    traces = [
        {"type": "scatter", "name": name, "x": ks, "y": scores.tolist(), "line": line}
        | {"mode": "lines+markers" if len(ks) < 15 else "lines", "hovertemplate": hover}
        for name, scores, line in lines
    ]
    star = {"symbol": "star", "size": 14, "color": INK}
    traces.append(
        {"type": "scatter", "name": f"Best: k = {best}", "x": [best], "y": [best_score]}
        | {"mode": "markers", "marker": star, "hoverinfo": "skip", "cliponaxis": False}
    )
    return figure(
        traces,
        height=270,
        showlegend=True,
        hovermode="x",
        margin={"l": 60, "r": 12, "t": 30, "b": 44},
        xaxis=axis("k", range=[0.5, ks[-1] + 0.5], dtick=1 if len(ks) < 15 else None),
        yaxis=axis("Accuracy", tickformat=".0%"),
        shapes=[upright_line(k)],
    )
