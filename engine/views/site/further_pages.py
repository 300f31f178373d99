"""A site has these pages beside its games, story and talk. Adding one is a line in PARTS."""

from collections.abc import Callable
from typing import NamedTuple

from ...run import Run
from ..dating import box
from ..lab import page as lab
from ..parts import SitePart
from ..words import page as words
from ..workbench import export as workbench


class Part(NamedTuple):
    make: Callable[[Run], SitePart | None]
    """The maker gives None if the run cannot have the page."""
    holds_model: bool = False
    """For a user's own run, a page that holds a model's weights needs --model."""


PARTS: list[Part] = [
    Part(box.site_page, holds_model=True),
    Part(words.site_page, holds_model=True),
    Part(workbench.site_page),
    Part(lab.site_page),
]
"""The parts stand in the order of their links."""
