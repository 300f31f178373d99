"""Daters on counts of n-grams, with their solvers. None needs torch."""
