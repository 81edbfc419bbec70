"""KNN's results as Plotly figures."""
