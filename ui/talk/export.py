"""`whichnewer export`, which runs this in a process: see `engine.cli.launch.export_talk`."""

import json
import sys
from functools import partial
from html import escape
from pathlib import Path

from engine.errors import WhichNewerError
from engine.run import Run, load_run
from engine.storage import in_words, replacing_file

from .charts import texts_in
from .document import document
from .findings import Findings
from .pdf import find_browser, print_pdf
from .script import OURS, read_script
from .slides import build, check
from .words import DEFAULTS, phrases_in

_MONTHS = "Jan Feb Mar Apr May Jun Jul Aug Sep Oct Nov Dec".split()


def export(out: Path, run: str | None, talk: Path) -> list[str]:
    """In the format that the name ends in. Returns what the presenter should know."""
    suffix = out.suffix.lower()
    if suffix == ".md":
        check(read_script(talk))
        content = _to_edit(load_run(run)).encode() if talk == OURS else talk.read_bytes()
        if out.exists() and out.read_bytes() != content:
            raise WhichNewerError(f"{out} exists, and may hold your edits. Give -o another name.")
        with replacing_file(out) as draft:
            draft.write_bytes(content)
        return []
    browser = find_browser() if suffix == ".pdf" else None
    made = build(read_script(talk), Findings(load_run(run)), online=True)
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


def main() -> None:
    """The last argument is JSON, and so is the reply. Without `out`, the talk is only checked."""
    asked, remarks = json.loads(sys.argv[-1]), []
    talk = Path(asked["talk"] or OURS)
    try:
        if asked["out"]:
            remarks = export(Path(asked["out"]), asked["run"], talk)
        else:
            check(read_script(talk))
    except (WhichNewerError, OSError) as error:
        print(json.dumps({"error": in_words(error) if isinstance(error, OSError) else str(error)}))
    else:
        print(json.dumps({"remarks": remarks}))
