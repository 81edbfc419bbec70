"""Lessons: data files that are read, held against their scenes, and filled in from mlcore."""
