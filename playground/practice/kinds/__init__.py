"""The kinds of exercise. Each makes one from a `Draft`, with its key and its slips."""
