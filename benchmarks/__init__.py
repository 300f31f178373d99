"""Measurements behind docs/results.md. Run them from the checkout, on an idle machine."""
