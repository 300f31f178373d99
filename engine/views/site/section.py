"""A section is one run's part of a site: its pages, and their addresses."""

import posixpath
from dataclasses import dataclass, replace
from pathlib import Path
from typing import get_args
from urllib.parse import quote

from ...run import Run
from ..disclosure import is_ours
from ..game.dealer import Dealer
from ..game.view import Mode, Screen, Texts
from ..parts import SitePart
from .further_pages import PARTS

_QUIZ = "pairs"
_SHORT_LABELS = {_QUIZ: "Quiz", "words": "Word game"}


@dataclass(frozen=True)
class Wishes:
    """Wishes are what the user asked of the site."""

    title: str = ""
    description: str = ""
    url: str | None = None
    talk: Path | str | None = None
    story: Path | str | None = None
    with_model: bool = False


@dataclass(frozen=True)
class Section:
    folder: str
    """The section's folder is empty for the site's root, and otherwise ends in a slash."""
    dealer: Dealer
    texts: Texts
    parts: list[SitePart]

    @classmethod
    def of(cls, run: Run, name: str, folder: str, with_model: bool) -> "Section":
        """Gather a run's games and further pages."""
        may_hold_model = with_model or is_ours(run)
        allowed = [part for part in PARTS if may_hold_model or not part.holds_model]
        made = [part.make(run) for part in allowed if run.has_model]
        return replace(cls.of_games(run, name, folder), parts=[part for part in made if part])

    @classmethod
    def of_games(cls, run: Run, name: str, folder: str) -> "Section":
        """Gather only a run's games. They offer no choice of field, which would multiply them."""
        dealer = Dealer(run, run.weights, online=False)
        texts = dealer.texts(name)
        choices = [choice for choice in texts.choices if choice.name != "field"]
        return cls(folder, dealer, replace(texts, choices=choices), [])

    @property
    def run(self) -> Run:
        return self.dealer.run

    @property
    def screens(self) -> list[Screen]:
        """List the pages that the games' own code draws."""
        lacking = set(get_args(Mode)) - set(self.dealer.modes)
        return [screen for screen in get_args(Screen) if screen not in lacking]

    @property
    def labels(self) -> dict[str, str]:
        """Give the words of each page's link, by the page's name and in the bar's order."""
        titles = self.texts.titles | _SHORT_LABELS
        labels: dict[str, str] = {mode: titles[mode] for mode in self.dealer.modes}
        labels |= {part.folder: part.label for part in self.parts}
        if self.run.has_model:
            labels["story"] = "How it works"
        labels |= {"record": "Your record", "classroom": "Class"}
        if self.run.has_model:
            labels["talk"] = "Slides"
        return labels

    def folder_of(self, page: str) -> str:
        return self.folder if page == _QUIZ else f"{self.folder}{page}/"

    def address(self, page: str, seen_from: str) -> str:
        """Give a page's relative address. It names the file, as some hosts refuse a folder."""
        page = page if page in self.labels else _QUIZ
        return relative(f"{self.folder_of(page)}index.html", seen_from)

    def addresses(self, seen_from: str) -> dict[str, str]:
        return {page: self.address(page, seen_from) for page in self.labels}


def relative(path: str, folder: str) -> str:
    """Give the address of a path of the site, as seen from one of its folders."""
    return quote(posixpath.relpath(f"/{path}", f"/{folder}"))
