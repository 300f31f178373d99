"""One run's part of a site."""

import posixpath
from dataclasses import dataclass, replace
from pathlib import Path
from typing import get_args
from urllib.parse import quote

from ...run import Run
from ...storage import Report
from .. import modules
from ..game.dealer import Dealer
from ..game.view import Page, Screen, SitePage, Texts
from ..story import export as story_export
from ..talk import export as talk_export
from . import heads
from .games import game_files

_ENTRY = "game/site.js"
_TITLES = {"record": "Your record", "classroom": "Play with a class"}


@dataclass(frozen=True)
class Section:
    folder: str
    """Within the site: empty, or ending in a slash."""
    dealer: Dealer
    texts: Texts

    @classmethod
    def of(cls, run: Run, name: str, is_first: bool) -> "Section":
        """A site has no choice of field, which would multiply its games."""
        dealer = Dealer(run, run.weights, online=False)
        texts = dealer.texts(name)
        choices = [choice for choice in texts.choices if choice.name != "field"]
        return cls("" if is_first else f"runs/{name}/", dealer, replace(texts, choices=choices))

    @property
    def folders(self) -> dict[str, str]:
        """By name, those of its pages and of its games."""
        names = [*get_args(Screen), "story", "talk", "games"]
        names = [name for name in names if name != "words" or name in self.dealer.modes]
        return {name: self.folder + f"{name}/" * (name != "pairs") for name in names}


@dataclass(frozen=True)
class Written:
    files: dict[str, bytes]
    shown: set[str]
    """The ids of the texts in them."""
    remarks: list[str]


def written(
    section: Section,
    site: list[Section],
    talk: Path | str | None,
    story: Path | str | None,
    url: str | None,
    report: Report,
) -> Written:
    run, texts, folders = section.dealer.run, section.texts, section.folders
    picture = url and url + quote(section.folder) + heads.PICTURE
    invitation = (
        f"Two {run.scale.items} {run.source.origin}".strip()
        + f". Which is {run.scale.comparative}? Play against a model, and see how it knows."
    )
    article = story_export.site_files(
        run, story, heads.head(run.scale.question, invitation, picture)
    )
    slides = talk_export.site_files(run, talk, heads.head(run.scale.question, invitation, picture))
    games, catalogue = game_files(section.dealer, report)
    files = {folders["games"] + name: content for name, content in games.items()}
    files |= {folders["story"] + name: content for name, content in article.files.items()}
    files |= {folders["talk"] + name: content for name, content in slides.files.items()}
    if picture:
        files[section.folder + heads.PICTURE] = heads.picture(run.scale)
    others = [other.texts for other in site if other is not section]
    for screen in (screen for screen in get_args(Screen) if screen in folders):
        here, title = folders[screen], (texts.titles | _TITLES)[screen]
        addresses = {
            other.texts.run: {
                name: quote(posixpath.relpath(f"/{there}", f"/{here}")) + "/"
                for name, there in other.folders.items()
            }
            for other in site
        }
        view = SitePage(Page(screen, texts, others), catalogue, addresses, run.source.credit)
        page = modules.document(_ENTRY, view, title, heads.head(title, invitation, picture))
        files[f"{here}index.html"] = page.encode()
    shown = {*section.dealer.shown, *article.shown, *slides.shown}
    return Written(files, shown, article.remarks + slides.remarks)
