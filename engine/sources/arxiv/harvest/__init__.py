"""Building a corpus: as many papers for each category and year, from the API or a snapshot."""
