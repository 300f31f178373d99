"""The story is one article that explains a run to a newcomer."""
