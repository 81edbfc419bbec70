"""A tree's results as Plotly figures."""
