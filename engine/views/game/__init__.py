"""The games as documents: Python deals and words them, and `web/game/` plays them."""
