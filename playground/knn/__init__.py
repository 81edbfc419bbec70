"""The nearest-neighbours lab."""
