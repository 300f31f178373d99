"""Runs from other people's predictions: on their own, or joined to one of our runs."""

from .entries import challenge
from .pipeline import import_predictions
from .rows import Columns

__all__ = ["Columns", "challenge", "import_predictions"]
