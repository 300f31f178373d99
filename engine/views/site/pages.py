"""Making the files of one run's part of a site."""

from dataclasses import dataclass, replace
from urllib.parse import quote

from ...storage import Report
from .. import modules
from ..dating.view import Box
from ..game.view import Page, SitePage
from ..story import export as story_export
from ..talk import export as talk_export
from . import heads
from .games import game_files
from .section import Section, Wishes, relative
from .view import Destination, Frame, Signpost

_GAMES, _SIGNPOST = "game/site.js", "site/signpost.js"
_TITLES = {"record": "Your record", "classroom": "Play with a class"}


@dataclass
class Written:
    files: dict[str, bytes]
    shown: set[str]
    """The ids of the texts in the files."""
    remarks: list[str]


def written(section: Section, site: list[Section], wishes: Wishes, report: Report) -> Written:
    """Make the games, the further pages, the story and the talk."""
    run, found = section.run, Written({}, set(), [])

    def add(page: str, files: dict[str, bytes]) -> None:
        found.files |= {section.folder_of(page) + name: content for name, content in files.items()}

    if run.has_model:  # first, as a fault in the user's Markdown should not wait for the games
        head = _head(section, wishes, wishes.title or run.scale.question)
        pages = section.addresses(section.folder_of("story"))
        box = next((part.view for part in section.parts if isinstance(part.view, Box)), None)
        article = story_export.site_files(run, wishes.story, head, pages, box)
        slides = talk_export.site_files(run, wishes.talk, head)
        add("story", article.files)
        add("talk", slides.files)
        found.shown |= {*article.shown, *slides.shown}
        found.remarks += [*article.remarks, *slides.remarks]
    for part in section.parts:
        title = page_title(part.title, wishes)
        head = _head(section, wishes, title, part.description)
        frame = _frame(section, site, wishes, part.folder)
        page = modules.document(part.entry, part.view, title, head, frame=frame)
        add(part.folder, {**part.files, "index.html": page.encode()})
        found.shown |= set(part.shown)
        found.remarks += part.remarks

    games, catalogue = game_files(section.dealer, report)
    add("games", games)
    found.shown |= section.dealer.shown
    others = [other.texts for other in site if other is not section]
    for screen in section.screens:
        here = section.folder_of(screen)
        addresses = {
            each.texts.run: each.addresses(here)
            | {"games": relative(each.folder_of("games"), here)}
            for each in site
        }
        view = SitePage(Page(screen, section.texts, others), catalogue, addresses)
        title = page_title((section.texts.titles | _TITLES)[screen], wishes)
        if screen == "pairs":
            title = wishes.title or title
        frame = _frame(section, site, wishes, screen)
        page = modules.document(_GAMES, view, title, _head(section, wishes, title), frame=frame)
        add(screen, {"index.html": page.encode()})
    if wishes.url:
        found.files[section.folder + heads.PICTURE] = heads.picture(run.scale)
    return found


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


def page_title(own: str, wishes: Wishes) -> str:
    return f"{own} · {wishes.title}" if wishes.title else own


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


def _head(section: Section, wishes: Wishes, title: str, description: str = "") -> str:
    picture = wishes.url and wishes.url + quote(section.folder) + heads.PICTURE
    return heads.head(title, description or invitation(section, wishes), picture)


def _frame(section: Section, site: list[Section], wishes: Wishes, page: str) -> Frame:
    here = section.folder_of(page)
    addresses = section.addresses(here)
    pages = [Destination(label, addresses[n], n == page) for n, label in section.labels.items()]
    runs = [Destination(s.texts.title, s.address(page, here), s is section) for s in site]
    return Frame(wishes.title, pages, runs, foot(section, wishes), addresses)
