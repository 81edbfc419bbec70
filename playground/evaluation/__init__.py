"""Testing a model on rows that it has not seen, for both labs."""
