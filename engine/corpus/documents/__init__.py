"""Documents: finding them in a folder, reading the author's words, and telling their dates."""
