"""The same points under KNN and under a tree."""
