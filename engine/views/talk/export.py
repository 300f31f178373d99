"""Writing a talk to a file."""

import json
from functools import partial
from html import escape
from pathlib import Path

from ... import config
from ...errors import WhichNewerError
from ...run import Run, load_run
from ...storage import replacing_file
from ...tables.writing import check_output
from .charts import texts_in
from .document import document
from .findings import Findings
from .pdf import find_browser, print_pdf
from .script import OURS, read_script
from .slides import build, check
from .words import DEFAULTS, phrases_in

_MONTHS = "Jan Feb Mar Apr May Jun Jul Aug Sep Oct Nov Dec".split()


def export_talk(
    out: Path | str,
    run: Path | str | None = None,
    talk: Path | str | None = None,
    blend: Path | str | None = None,
) -> list[str]:
    """Write a talk as .html, .pdf, or .md to edit. Returns remarks, such as on slides left out.

    `talk` is a Markdown file; by default WHICHNEWER_TALK, or else our own.
    """
    out, talk = Path(out), Path(talk or config.talk_file() or OURS)
    check_output(out, talk)
    suffix = out.suffix.lower()
    if suffix not in ("", ".html", ".htm", ".pdf", ".md"):
        raise WhichNewerError(f"Cannot write {out.name}. End its name in .html, .pdf or .md.")
    if suffix == ".md":
        check(read_script(talk))
        content = _to_edit(load_run(run, blend)).encode() if talk == OURS else talk.read_bytes()
        if out.exists() and out.read_bytes() != content:
            raise WhichNewerError(f"{out} exists, and may hold your edits. Give -o another name.")
        with replacing_file(out) as draft:
            draft.write_bytes(content)
        return []
    browser = find_browser() if suffix == ".pdf" else None
    made = build(read_script(talk), Findings(load_run(run, blend)), online=True)
    with replacing_file(out) as draft:
        if browser:
            print_pdf(browser, document(made, is_for_print=True), draft)
        else:
            draft.write_text(document(made), "utf-8")
    reasons = {question.cards[0]["why_keywords"] for question in made.questions} - {None}
    return made.left_out + [f"The vote shows keywords, because {why}." for why in sorted(reasons)]


def _to_edit(run: Run) -> str:
    """Our talk, with all its words and this run's phrases in its front matter, to be changed."""
    talk, as_yaml = build(read_script(OURS), Findings(run)), partial(json.dumps, ensure_ascii=False)
    words = "".join(
        f"  # {name}: {as_yaml(text)}\n"
        for name, text in DEFAULTS.items()
        if name not in ("title", "language")
    )
    charts = [chart["figure"] for slide in talk.slides for chart in slide.charts]
    texts = [run.scale.unit, *_MONTHS * run.scale.is_date, *texts_in(charts), *talk.figures]
    of_words = set(map(escape, talk.words.values()))
    phrases = map(as_yaml, [".", ",", *phrases_in(t for t in texts if t not in of_words)])
    labels = "".join(f"  # {phrase}: {phrase}\n" for phrase in phrases)
    ours = OURS.read_text("utf-8").replace("\nwords:\n", f"\nwords:\n{words}", 1)
    return ours.replace("\nlabels:\n", f"\nlabels:\n{labels}", 1)
