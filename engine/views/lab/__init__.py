"""In the lab, a student trains a model in the browser. `web/lab/` draws it."""
