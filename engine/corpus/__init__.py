"""Texts and tables: cleaning, the sentence cut, file readers and the sources of abstracts."""
