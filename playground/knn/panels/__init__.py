"""The KNN page's panels."""
