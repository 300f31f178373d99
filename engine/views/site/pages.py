"""Make the files of a site's pages and games."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field, replace
from functools import partial
from urllib.parse import quote

from .. import modules
from ..dating.view import Box
from ..game.view import Page, Screen
from ..story import export as story_export
from ..story.building import Tools
from ..talk import export as talk_export
from ..workbench.view import Page as WorkbenchPage
from . import heads
from .games import game_files
from .section import Section, Wishes, relative
from .view import Catalogue, Destination, Frame, GamePage, Signpost

_GAME, _RESULTS, _SIGNPOST = "site/game-page.js", "site/results-page.js", "site/signpost.js"
_TITLES = {"record": "Your record", "classroom": "Play with a class"}
"""These pages are no game, and they deal the games of every run."""


Progress = Callable[[str, int, int], None]


@dataclass
class Written:
    """These files and remarks have been made for one run so far."""

    files: dict[str, bytes] = field(default_factory=dict)
    shown: set[str] = field(default_factory=set)
    """The files show these texts, which are named by their ids or their public ids."""
    remarks: list[str] = field(default_factory=list)

    def add(
        self,
        folder: str,
        files: Mapping[str, bytes],
        shown: Iterable[str] = (),
        remarks: Iterable[str] = (),
    ) -> None:
        self.files |= {folder + name: content for name, content in files.items()}
        self.shown.update(shown)
        self.remarks += remarks


def written(site: list[Section], wishes: Wishes, progress: Progress) -> dict[str, Written]:
    """Make each run's files, and give them under the run's name."""
    # The prose is first, as a fault in the user's Markdown should not wait for the games.
    found = {section.texts.run: _prose_and_parts(section, site, wishes) for section in site}
    catalogues = {}
    for section in site:
        name, report = section.texts.run, partial(progress, dealing(section))
        games, catalogues[name] = game_files(section.dealer, report)
        found[name].add(section.folder_of("games"), games, section.dealer.shown)
    for section in site:
        for screen in section.screens:
            page = _game_page(section, site, wishes, screen, catalogues)
            found[section.texts.run].add(section.folder_of(screen), {"index.html": page.encode()})
    return found


def dealing(section: Section) -> str:
    return f"Dealing games of {section.run.source.title or section.run.folder.name}"


def signposts(site: list[Section], wishes: Wishes) -> dict[str, bytes]:
    """Make the root's pages while its own run is not published. They lead to the other runs."""
    files, at_root = {}, replace(site[0], folder="")
    title = wishes.title or at_root.run.scale.question
    for name in at_root.labels:
        here = at_root.folder_of(name)
        view = Signpost([Destination(s.texts.title, s.address(name, here), False) for s in site])
        page = modules.document(_SIGNPOST, view, title, _head(site[0], wishes, title))
        files[f"{here}index.html"] = page.encode()
    return files


def invitation(section: Section, wishes: Wishes) -> str:
    """Describe the site, for search engines and for a link's preview."""
    run = section.run
    question = f"Two {run.scale.items} {run.source.origin}".strip()
    question += f". Which is {run.scale.comparative}?"
    if run.has_model:
        question += " Play against a model, and see how it knows."
    return wishes.description or question


def foot(section: Section, wishes: Wishes) -> list[str]:
    return [line for line in (wishes.description, section.run.source.credit) if line]


def _prose_and_parts(section: Section, site: list[Section], wishes: Wishes) -> Written:
    """Make all that is no game: the story, the talk, the further pages and the preview."""
    run, found = section.run, Written()
    if run.has_model:
        head = _head(section, wishes, wishes.title or run.scale.question)
        addresses = section.addresses(section.folder_of("story"))
        views = [part.view for part in section.parts]
        tools = Tools(
            next((view for view in views if isinstance(view, Box)), None),
            next((view.bench for view in views if isinstance(view, WorkbenchPage)), None),
        )
        story = story_export.site_files(run, wishes.story, head, addresses, tools)
        found.add(section.folder_of("story"), story.files, story.shown, story.remarks)
        talk = talk_export.site_files(run, wishes.talk, head)
        found.add(section.folder_of("talk"), talk.files, talk.shown, talk.remarks)
    for part in section.parts:
        title = _page_title(part.title, wishes)
        head = _head(section, wishes, title, part.description)
        frame = _frame(section, site, wishes, part.folder)
        page = modules.document(part.entry, part.view, title, head, frame=frame)
        files = {**part.files, "index.html": page.encode()}
        found.add(section.folder_of(part.folder), files, part.shown, part.remarks)
    if wishes.url:
        found.add(section.folder, {heads.PICTURE: heads.picture(run.scale)})
    return found


def _game_page(
    section: Section,
    site: list[Section],
    wishes: Wishes,
    screen: Screen,
    catalogues: dict[str, Catalogue],
) -> str:
    """Write the HTML of one page that the games' code draws."""
    here, name = section.folder_of(screen), section.texts.run
    addresses = {
        each.texts.run: each.addresses(here) | {"games": relative(each.folder_of("games"), here)}
        for each in site
    }
    others = [other.texts for other in site if other is not section]
    view = GamePage(
        Page(screen, section.texts, others),
        catalogues if screen in _TITLES else {name: catalogues[name]},
        addresses,
    )
    title = _page_title((section.texts.titles | _TITLES)[screen], wishes)
    if screen == "pairs":
        title = wishes.title or title
    frame = _frame(section, site, wishes, screen)
    entry = _RESULTS if screen in _TITLES else _GAME
    return modules.document(entry, view, title, _head(section, wishes, title), frame=frame)


def _page_title(own: str, wishes: Wishes) -> str:
    return f"{own} · {wishes.title}" if wishes.title else own


def _head(section: Section, wishes: Wishes, title: str, description: str = "") -> str:
    picture = wishes.url and wishes.url + quote(section.folder) + heads.PICTURE
    return heads.head(title, description or invitation(section, wishes), picture)


def _frame(section: Section, site: list[Section], wishes: Wishes, page: str) -> Frame:
    here = section.folder_of(page)
    addresses = section.addresses(here)
    pages = [Destination(label, addresses[n], n == page) for n, label in section.labels.items()]
    runs = [Destination(s.texts.title, s.address(page, here), s is section) for s in site]
    return Frame(wishes.title, pages, runs, foot(section, wishes), addresses)
