"""Find the documents in a folder, read the author's words, and tell their dates."""
