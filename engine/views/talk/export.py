"""A talk is written to a file here, or to a site."""

from dataclasses import dataclass
from pathlib import Path

from ... import config
from ...run import Run, load_run
from ...tables.outputs import check_file
from ..disclosure import on_texts_in_file
from ..figures.phrases import WORDS
from ..markdown import Findings, with_words_listed
from .chromium import print_pdf
from .dialect import OURS, read_talk
from .html_page import document
from .slides import build
from .talk import Talk, texts_on
from .talk_words import DEFAULTS
from .view import Exit


@dataclass(frozen=True)
class SiteFiles:
    files: dict[str, bytes]
    shown: list[str]
    """These are the ids of the texts that the files make public."""
    remarks: list[str]


def export_talk(
    out: Path | str,
    run: Run | Path | str | None = None,
    talk: Path | str | None = None,
    blend: Path | str | None = None,
    force: bool = False,
) -> list[str]:
    """Write a talk as .html, .pdf, or .md to edit. Return remarks, such as on slides left out.

    `talk` is a Markdown file. The default is WHICHNEWER_TALK, or else ours. `force` replaces a
    file that `export` did not write, or that has been edited.
    """
    out, script = Path(out), read_talk(talk)
    loaded = load_run(run, blend)
    inputs = [script.path, loaded.folder, blend or config.blend_file()]
    output = check_file(out, "export", [".html", ".htm", ".pdf", ".md"], inputs, force)
    suffix = out.suffix.lower()
    if suffix == ".md":
        is_ours = script.path == OURS
        output.write_bytes(_to_edit(loaded).encode() if is_ours else script.path.read_bytes())
        return script.remarks
    made = build(script, Findings(loaded), online=True)
    if suffix == ".pdf":
        output.write_bytes(print_pdf(document(made), out.parent))
    else:
        output.write_bytes(document(made).encode())
    return _remarks(made) + on_texts_in_file(loaded, _shown(made))


def site_files(run: Run, talk: Path | str | None = None, head: str = "") -> SiteFiles:
    """Make the files for a folder beside the quiz. They have no notes. `head` is HTML."""
    made = build(read_talk(talk), Findings(run), online=True)
    page = document(made.without_notes(), head, [Exit(made.words["to_quiz"], "../index.html")])
    return SiteFiles({"index.html": page.encode()}, _shown(made), _remarks(made))


def _shown(talk: Talk) -> list[str]:
    """List the ids of the texts in a talk's votes and figures."""
    shown = [card.id for question in talk.questions for card in question.cards]
    shown += [text.id for slide in talk.slides for text in texts_on(slide)]
    return list(dict.fromkeys(shown))


def _remarks(talk: Talk) -> list[str]:
    reasons = {question.cards[0].why_keywords for question in talk.questions}
    said = [f"The vote shows keywords, because {why}." for why in reasons if why]
    return talk.remarks + sorted(said)


def _to_edit(run: Run) -> str:
    """Return our talk, with every word that it uses on this run listed in its front matter."""
    talk = build(read_talk(OURS), Findings(run))
    unlisted = {"title", "language", *WORDS}
    own = {key: text for key, text in DEFAULTS.items() if key not in unlisted}
    return with_words_listed(OURS.read_text("utf-8"), own, talk.voice)
