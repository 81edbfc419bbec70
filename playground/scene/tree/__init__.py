"""The table under the tree, and what can be done to it."""
