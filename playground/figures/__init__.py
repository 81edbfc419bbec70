"""Results as Plotly figures, in plain dicts."""
