"""A hall plays against the model: votes in SQLite, and a small server for the phones."""

READY = "ready"
"""What the server prints once it listens. Any other line says why it does not."""
