"""Testing a model on rows that it has not seen, and answering new rows. Both labs use this."""
