"""The table in use, for both labs."""
