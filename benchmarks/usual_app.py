"""The peer: such an app as it is usually built, on Streamlit's default settings.

scikit-learn predicts a 200 by 200 grid, and a lattice of invisible markers catches the clicks.
"""

import numpy as np
import plotly.graph_objects as go
import streamlit as st
from sklearn.neighbors import KNeighborsClassifier


def lattice(side):
    return np.dstack(np.meshgrid(np.linspace(0, 10, side), np.linspace(0, 10, side))).reshape(-1, 2)


def on_click():
    if picked := state["plane"].selection.points:
        state["points"].append((picked[0]["x"], picked[0]["y"], 1))


state = st.session_state
if "points" not in state:
    import sys
    from pathlib import Path

    sys.path.append(str(Path(__file__).parents[1]))
    from mlcore.data.generators import generate

    # The very points that the playground opens on.
    spots, classes = generate("moons", 200, 0.3, int(st.query_params.get("seed", 0)))
    state["points"] = [(x, y, label) for (x, y), label in zip(spots, classes, strict=True)]

xs, ys, labels = np.transpose(state["points"])
model = KNeighborsClassifier(st.sidebar.slider("k", 1, 25, 5)).fit(np.c_[xs, ys], labels)
ticks, catchers = np.linspace(0, 10, 200), lattice(50)

picture = go.Figure()
picture.add_heatmap(
    x=ticks,
    y=ticks,
    z=model.predict(lattice(200)).astype(int).reshape(200, 200),
    opacity=0.3,
    showscale=False,
    hoverinfo="skip",
)
picture.add_scatter(x=xs, y=ys, mode="markers", marker_color=labels, hoverinfo="skip")
picture.add_scatter(x=catchers[:, 0], y=catchers[:, 1], mode="markers", opacity=0, hoverinfo="none")
picture.update_layout(
    height=600, showlegend=False, clickmode="event+select", meta={"points": len(xs)}
)
st.plotly_chart(picture, key="plane", on_select=on_click, selection_mode="points")
