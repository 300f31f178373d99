"""Writing the site."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from ... import config
from ...errors import WhichNewerError
from ...run import Run
from ...run.folders import find_runs
from ...run.loading import open_run, weights_for
from ...storage import silent
from . import folder, heads
from .pages import Section, written

_AT_HAND = 0.95  # of the deck's texts. The others are played on keyword cards


def publish(
    out: Path | str,
    run: Path | str | None = None,
    talk: Path | str | None = None,
    story: Path | str | None = None,
    blend: Path | str | None = None,
    url: str | None = None,
    force: bool = False,
    progress: Callable[[str, int, int], None] = silent,
) -> list[str]:
    """Write a site for any static host. Returns remarks, such as on the texts that it makes public.

    `run` is a run or a folder of runs, by default WHICHNEWER_RUN or else ours. `url` is where the
    site will be, for link previews. `force` replaces files of an earlier site that were edited.
    """
    out, url, blend = Path(out), url and heads.checked_address(url), blend or config.blend_file()
    folders = find_runs(run)
    folder.check(out, [*folders.values(), talk, story, blend], force)
    runs = {name: open_run(path) for name, path in folders.items()}
    for number, (name, each) in enumerate(runs.items()):
        if weights := weights_for(each, blend, number == 0):
            runs[name] = each.with_blend(weights)
    lacks = {name: lack for name, each in runs.items() if (lack := _lack(name, each))}
    if not (ready := [name for name in runs if name not in lacks]):
        raise WhichNewerError(" ".join(lacks.values()))
    site = [Section.of(runs[name], name, name == ready[0]) for name in ready]
    files, remarks = {".nojekyll": b""}, list(lacks.values())
    for section in site:
        report = partial(progress, f"Dealing games of {section.texts.title}")
        part = written(section, site, talk, story, url, report)
        files |= part.files
        remarks += part.remarks
        if config.SHIPPED.resolve() not in section.dealer.run.folder.resolve().parents:
            remarks.append(_what_goes_public(section, len(part.shown)))
    folder.write(out, files, force)
    return list(dict.fromkeys(remarks))


def _lack(name: str, run: Run) -> str | None:
    if not run.has_texts:
        return f"The run {name} has no texts to play with. Import its table with a text column."
    ids = run.deck["id"].tolist()
    if (found := len(run.source.look_up(ids, online=False).texts)) >= _AT_HAND * len(ids):
        return None
    which = f" --run {run.folder}" * (config.SHIPPED.resolve() not in run.folder.resolve().parents)
    return (
        f"The {run.scale.items} are left out, as {found:,} of their {len(ids):,} texts are at "
        f"hand. To add them, run `whichnewer fetch --deck{which}` while online, and publish again."
    )


def _what_goes_public(section: Section, count: int) -> str:
    return (
        f"Once it is online, the site makes {count:,} {section.texts.measure.items} of the run "
        f"{section.texts.run} public, each as on its card, with its {section.texts.measure.label} "
        "and caption. Of the other texts it holds only single words and phrases."
    )
