"""A run is the folder that training writes and everything else reads. See docs/run-format.md."""

from .loading import BLEND, STACK, Run, load_run

__all__ = ["BLEND", "STACK", "Run", "load_run"]
