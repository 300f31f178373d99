"""These programs measure the figures in docs/results.md. Run them on an idle machine."""
