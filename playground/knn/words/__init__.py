"""KNN in words."""
