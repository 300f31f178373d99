"""Explain a text's date: what each word adds, its nearest texts, and words over the years."""
