"""The talk: a Markdown file and a run make one HTML document, for the app and for export.

`dialect` reads the file, `slides` fills in its placeholders, and `document` wraps the result.
"""
