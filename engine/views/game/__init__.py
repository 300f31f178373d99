"""A game is a document: Python deals and words it, and `web/game/` plays it."""
