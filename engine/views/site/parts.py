"""The pages that a site has beside its games, story and talk. Adding one is a line in PARTS."""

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
    """It gives None if the run cannot have the page."""
    holds_model: bool = False
    """Whether the page holds a model's weights. For a user's own run, that needs --model."""


PARTS: list[Part] = [
    Part(box.site_page, holds_model=True),
    Part(words.site_page, holds_model=True),
    Part(workbench.site_page),
    Part(lab.site_page),
]
"""In the order of their links."""
