"""Use a run on new texts: one text, a table or a folder of documents."""
