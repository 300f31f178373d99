"""These daters read counts of n-grams, and have their own solvers. None needs torch."""
