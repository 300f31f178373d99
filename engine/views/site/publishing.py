"""Writing the site: as a folder, as a zip, or as one file of games."""

from collections.abc import Callable, Mapping
from functools import partial
from pathlib import Path
from typing import NamedTuple

from ... import config
from ...errors import WhichNewerError
from ...run import Run
from ...run.folders import find_runs
from ...run.loading import open_run, weights_for
from ...storage import Report, silent, sole_writer
from ...tables.inputs import check_is_no_input
from ...tables.outputs import check_replaceable
from . import addresses, heads, pages
from .addresses import Places, is_ours
from .archive import SiteZip, zipped
from .folder import SiteFolder
from .parts import PARTS
from .section import Section, Wishes

Progress = Callable[[str, int, int], None]
_AT_HAND = 0.95  # of the deck's texts. The others are played on keyword cards


class Made(NamedTuple):
    files: dict[str, bytes]
    remarks: list[str]


def publish(
    out: Path | str,
    run: Path | str | None = None,
    talk: Path | str | None = None,
    story: Path | str | None = None,
    blend: Path | str | None = None,
    url: str | None = None,
    force: bool = False,
    progress: Progress = silent,
    *,
    title: str = "",
    description: str = "",
    model: bool = False,
    warn: Callable[[str], None] = silent,
) -> list[str]:
    """Write a site for any static host. Returns remarks, such as on the texts that it makes public.

    `out` is a folder or a .zip. `run` is a run or a folder of runs, by default WHICHNEWER_RUN or
    else ours. `url` is where the site will be, for link previews. With `model`, the site of your
    own run also holds its model. `force` lets an earlier site lose a run, or your edits. `warn` is
    told each remark before anything is written.
    """
    out, blend = Path(out), blend or config.blend_file()
    address = heads.checked_address(url) if url else None
    wishes = Wishes(title.strip(), description.strip(), address, talk, story, model)
    folders = find_runs(run)
    inputs = [*folders.values(), talk or config.talk_file(), story or config.story_file(), blend]
    check_is_no_input(out, inputs)  # before the lock leaves any trace there
    with sole_writer(out, "publish"):
        target = (SiteZip if out.suffix.lower() == ".zip" else SiteFolder)(out, inputs, force)
        runs = _opened(folders, blend)
        lacks = _lacks(runs)
        earlier = addresses.earlier_places(target.read)
        places = addresses.new_places(earlier, runs, runs.keys() - lacks.keys())
        _check_no_run_is_lost(out, addresses.lost_runs(earlier, places), lacks, force)
        site = _site(runs, places, wishes, progress)
        remarks = list(dict.fromkeys([*lacks.values(), *site.remarks]))
        for remark in remarks:
            warn(remark)
        target.write(site.files)
    return remarks


def zipped_site(run: Run, wishes: Wishes, report: Report = silent) -> bytes:
    """Make the site of one run as a zip, for a download."""
    runs = {run.folder.name: run}
    _lacks(runs)
    places = addresses.new_places({}, runs, runs)
    return zipped(_site(runs, places, wishes, lambda _, *steps: report(*steps)).files)


def _opened(folders: Mapping[str, Path], blend: Path | str | None) -> dict[str, Run]:
    runs = {}
    for number, (name, folder) in enumerate(folders.items()):
        run = open_run(folder)
        weights = weights_for(run, blend, number == 0)
        runs[name] = run.with_blend(weights) if weights else run
    return runs


def _lacks(runs: Mapping[str, Run]) -> dict[str, str]:
    """Say for each run that cannot be published why that is. It is an error if none can."""
    lacks = {name: lack for name, run in runs.items() if (lack := _lack(name, run))}
    if len(lacks) == len(runs):
        raise WhichNewerError(" ".join(lacks.values()))
    return lacks


def _lack(name: str, run: Run) -> str | None:
    if not run.has_texts:
        return f"The run {name} has no texts to play with. Import its table with a text column."
    ids = run.deck["id"].tolist()
    if (found := len(run.source.look_up(ids, online=False).texts)) >= _AT_HAND * len(ids):
        return None
    which = "" if is_ours(run) else f" --run {run.folder}"
    return (
        f"The {run.scale.items} are left out, as {found:,} of their {len(ids):,} texts are at "
        f"hand. To add them, run `whichnewer fetch --deck{which}` while online, and publish again."
    )


def _check_no_run_is_lost(
    out: Path, lost: list[str], lacks: Mapping[str, str], force: bool
) -> None:
    if lost:
        reasons = "".join(f" ({lacks[name]})" for name in lost if name in lacks)
        held = f"the run {' and the run '.join(lost)}, whose links would stop working{reasons}"
        check_replaceable(out, held, force)


def _site(runs: Mapping[str, Run], places: Places, wishes: Wishes, progress: Progress) -> Made:
    sections = [
        Section.of(run, name, places[name].folder, wishes.with_model)
        for name, run in runs.items()
        if places[name].is_published
    ]
    files, remarks = {".nojekyll": b"", addresses.RUNS: addresses.as_json(places)}, []
    for section in sections:
        report = partial(progress, f"Dealing games of {section.texts.title}")
        part = pages.written(section, sections, wishes, report)
        files |= part.files
        if not is_ours(section.run):
            remarks += [_on_texts(section, len(part.shown)), *_on_the_model(section, wishes)]
        remarks += part.remarks
    if all(section.folder != addresses.ROOT for section in sections):
        files |= pages.signposts(sections, wishes)
    return Made(files, remarks)


def _on_texts(section: Section, count: int) -> str:
    measure = section.texts.measure
    return (
        f"Once it is online, the site makes {count:,} {measure.items} of the run "
        f"{section.texts.run} public, each as on its card, with its {measure.label}. Of the other "
        "texts it holds only single words and phrases."
    )


def _on_the_model(section: Section, wishes: Wishes) -> list[str]:
    if not section.run.has_model or not any(part.holds_model for part in PARTS):
        return []
    caution = "A model holds something of every text that it was trained on"
    if wishes.with_model:
        return [f"The site holds the model. {caution}, such as its names and rare phrases."]
    return [f"{caution}, so the site leaves it out. To let visitors try it, add --model."]
