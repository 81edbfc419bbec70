"""The fast way to grow what `textbook.py` grows. Start at `grow.py`."""
