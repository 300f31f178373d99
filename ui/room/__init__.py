"""These parts of the app let a presenter show slides and open a room."""
