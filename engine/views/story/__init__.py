"""The story: one article that explains a run to a newcomer."""
