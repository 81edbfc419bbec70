"""The decision-tree lab."""
