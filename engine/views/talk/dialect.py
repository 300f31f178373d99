"""Define what a talk's file may say, beyond what every Markdown file of ours may."""

from collections.abc import Callable
from pathlib import Path

from ... import config
from ...quiz.dealing import LEVELS, ROUNDS
from ..figures import partners
from ..markdown import CLAIMS, FIGURES, Call, Dialect, Findings, OnFault, Script, Section, read
from .migrations import give_own_condition
from .placeholders import FIGURE_MAKERS
from .talk_words import DEFAULTS

OURS = Path(__file__).with_name("talk.md")


def _vote(
    found: Findings, rounds: str = "", level: str = "", seed: str = "", a: str = "", b: str = ""
) -> None: ...


# The builder draws these. Each function is here only to name its placeholder's options.
_OF_THE_VOTE: dict[str, Callable[..., None]] = {
    "join": lambda found: None,
    "vote": _vote,
    "score": lambda found: None,
    "hall": lambda found: None,
}


def read_talk(path: Path | str | None = None, on_fault: OnFault = None) -> Script:
    """Read a talk's file. By default that is the one in WHICHNEWER_TALK, or else our own."""
    return read(Path(path or config.talk_file() or OURS), TALK, on_fault)


def _review(slide: Section, before: Section | None) -> None:
    for call in [call for call in slide.calls if call.name in _OF_THE_VOTE][1:]:
        raise call.place.error(f"{{{{ {call.name} }}}} needs its own slide. Put --- above it.")
    for call in (call for call in slide.calls if call.name == "vote"):
        _check_vote(call)
    if slide.is_else:
        give_own_condition(slide, before)


def _check_vote(call: Call) -> None:
    options = call.options
    if options.keys() & {"a", "b"} and options.keys() != {"a", "b"}:
        raise call.place.error("a chosen pair has a=ID and b=ID, and no other option.")
    if options.get("level", "mixed") not in LEVELS:
        raise call.place.unknown("level", options["level"], LEVELS)
    if options.get("rounds", "1") not in [str(n + 1) for n in range(ROUNDS)]:
        raise call.place.error(f"a vote has from 1 to {ROUNDS} rounds.")


TALK = Dialect(
    kind="talk",
    part="slide",
    command="whichnewer export -o talk.md",
    figures=FIGURES | partners.FIGURES,
    blocks={**FIGURE_MAKERS, "slider": lambda found: None, **_OF_THE_VOTE},
    claims=CLAIMS | partners.CLAIMS,
    own=("title", "author", "lesson", "takeaway"),
    words=DEFAULTS,
    has_slides=True,
    review=_review,
)
