"""Build a corpus with as many papers for each category and year, from the API or a snapshot."""
