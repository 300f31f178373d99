"""Write a run's games as one file of HTML, which plays from a disk, a mail or a course platform."""

from base64 import b64encode

from ...storage import Report
from .. import modules
from . import heads
from .games import game_files
from .pages import foot, invitation
from .section import Section, Wishes
from .view import Destination, Frame, OneFile

NAME = "game.html"
_ENTRY = "site/one-file.js"


def document(section: Section, wishes: Wishes, report: Report) -> str:
    """Deal a run's games, and put them into one page with the player."""
    games, catalogue = game_files(section.dealer, report, for_earlier_links=False)
    screens: set[str] = {*section.screens}
    labels = {name: label for name, label in section.labels.items() if name in screens}
    addresses = {name: f"#{name}" for name in labels}
    pages = [Destination(label, addresses[name], False) for name, label in labels.items()]
    view = OneFile(
        section.texts,
        catalogue,
        {name: b64encode(content).decode() for name, content in games.items()},
        Frame(wishes.title, pages, [], foot(section, wishes), addresses),
    )
    title = wishes.title or section.run.scale.question
    head = heads.head(title, invitation(section, wishes), None)
    return modules.document(_ENTRY, view, title, head)
