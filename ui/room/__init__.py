"""The presenter's side of a room."""
