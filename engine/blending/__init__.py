"""Outside predictions: files in, one join, checks, tuning, and a submission out."""
