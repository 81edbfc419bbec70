"""Results as words: worked solutions, exercises and exports."""
