"""Voters in a room see this page on their phones. `web/phone/` draws it."""
