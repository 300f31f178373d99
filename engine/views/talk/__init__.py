"""A Markdown file and a run make a talk, which `web/talk/` draws in the app, a site or a file.

`dialect` reads the file, `slides` fills in its placeholders, and `view` is what the browser gets.
"""
