"""Write the site: as a folder, as a zip, or as one file of games."""

from collections.abc import Callable, Mapping
from functools import partial
from pathlib import Path
from typing import NamedTuple

from ... import config
from ...errors import WhichNewerError
from ...run import Run
from ...run.folders import find_runs
from ...run.loading import load_run, open_run, weights_for
from ...storage import Report, silent, sole_writer
from ...tables.inputs import check_is_no_input
from ...tables.outputs import check_file, check_replaceable
from ..disclosure import count_shown, is_ours
from . import addresses, heads, one_file, pages
from .addresses import Places
from .archive import SiteZip, zipped
from .folder import SiteFolder
from .further_pages import PARTS
from .pages import Progress
from .section import Section, Wishes

_OF_ONE_FILE = (".html", ".htm")
_AT_HAND = 0.95  # of the deck's texts. The others are played on keyword cards


class Made(NamedTuple):
    files: dict[str, bytes]
    remarks: list[str]


def publish(
    out: Path | str,
    run: Run | Path | str | None = None,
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

    `out` is a folder, a .zip, or a .html for the games as one file.
    `run` is a `Run`, a run's folder or a folder of runs, by default WHICHNEWER_RUN or
    else ours. `url` is where the site will be, for link previews. With `model`, the site of your
    own run also holds its model. `force` lets an earlier site lose a run, or your edits. `warn` is
    told each remark before anything is written.
    """
    out, open_runs = Path(out), {}
    if isinstance(run, Run):
        open_runs, run = {run.folder.name: load_run(run, blend)}, run.folder
    blend = blend or config.blend_file()
    address = heads.checked_address(url) if url else None
    wishes = Wishes(title.strip(), description.strip(), address, talk, story, model)
    folders = find_runs(run)
    inputs = [*folders.values(), talk or config.talk_file(), story or config.story_file(), blend]
    check_is_no_input(out, inputs)  # before the lock leaves any trace there
    with sole_writer(out, "publish"):
        if out.suffix.lower() in _OF_ONE_FILE:
            output = check_file(out, "publish", _OF_ONE_FILE, inputs, force)
            made = _one_file(open_runs or _opened(folders, blend), wishes, progress)
            write = partial(output.write_bytes, made.files[one_file.NAME])
        else:
            target = (SiteZip if out.suffix.lower() == ".zip" else SiteFolder)(out, inputs, force)
            runs = open_runs or _opened(folders, blend)
            earlier = addresses.earlier_places(target.read, runs)
            lacks = _lacks(runs)
            places = addresses.new_places(earlier, runs, runs.keys() - lacks.keys())
            _check_no_run_is_lost(out, addresses.lost_runs(earlier, places), lacks, force)
            made = _site(runs, places, wishes, progress)
            made.remarks[:0] = lacks.values()
            write = partial(target.write, made.files)
        remarks = list(dict.fromkeys(made.remarks))
        for remark in remarks:
            warn(remark)
        write()
    return remarks


def zipped_site(run: Run, wishes: Wishes, report: Report = silent) -> bytes:
    """Make the site of one run as a zip, for a download."""
    runs = {run.folder.name: run}
    places = addresses.new_places({}, runs, runs.keys() - _lacks(runs).keys())
    return zipped(_site(runs, places, wishes, lambda _, *steps: report(*steps)).files)


def games_as_one_file(run: Run, wishes: Wishes, report: Report = silent) -> bytes:
    """Make a run's games as one file of HTML, for a download."""
    made = _one_file({run.folder.name: run}, wishes, lambda _, *steps: report(*steps))
    return made.files[one_file.NAME]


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
    """Say why a run cannot be published, or give None if it can."""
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
        runs = " and ".join(map(addresses.described, lost))
        held = f"{runs}, whose links would stop working{reasons}"
        check_replaceable(out, held, force)


def _site(runs: Mapping[str, Run], places: Places, wishes: Wishes, progress: Progress) -> Made:
    """Make every file of a site, and the remarks on what it makes public."""
    public = addresses.public_names(runs, places)
    sections = [
        Section.of(runs[name], public[name], places[name].folder, wishes.with_model)
        for name in public
        if places[name].is_published
    ]
    files, remarks = {".nojekyll": b"", addresses.RUNS: addresses.as_json(places, public)}, []
    if named := [name for name in public.values() if name in runs and not is_ours(runs[name])]:
        remarks.append(
            f"Visitors choose among several runs by their folders' names: {', '.join(named)}."
        )
    written = pages.written(sections, wishes, progress)
    for section in sections:
        part = written[section.texts.run]
        files |= part.files
        if not is_ours(section.run):
            remarks.append(f"Once it is online, the site {_makes_public(section, part.shown)}")
            remarks += _on_the_model(section, wishes)
        remarks += part.remarks
    if all(section.folder != addresses.ROOT for section in sections):
        files |= pages.signposts(sections, wishes)
    return Made(files, remarks)


def _one_file(runs: Mapping[str, Run], wishes: Wishes, progress: Progress) -> Made:
    """Make the games of the first run that can be published."""
    if wishes.with_model:
        raise WhichNewerError("One file holds only the games. With --model, write a folder or zip.")
    lacks = _lacks(runs)
    name = next(name for name in runs if name not in lacks)
    section = Section.of_games(runs[name], addresses.code_of(name), addresses.ROOT)
    page = one_file.document(section, wishes, partial(progress, pages.dealing(section)))
    remarks = list(lacks.values())
    if len(runs) > 1:
        remarks.append(f"One file holds one run: here {name}. Choose another with --run.")
    if not is_ours(section.run):
        remarks.append(f"The file {_makes_public(section, section.dealer.shown)}")
    return Made({one_file.NAME: page.encode()}, remarks)


def _makes_public(section: Section, shown: set[str]) -> str:
    """Say what is public of a user's run, in words that follow "the site" or "the file"."""
    run, texts = section.run, section.texts
    lookalikes = f" A card also gives the {texts.measure.label} and any caption of its lookalikes."
    return (
        f"makes {count_shown(run, shown):,} {run.scale.items} public, each as on its card, with "
        f"its {texts.measure.label}. Beyond the cards, it holds only single words and phrases."
        f"{lookalikes if run.searcher else ''}"
    )


def _on_the_model(section: Section, wishes: Wishes) -> list[str]:
    if not section.run.has_model or not any(part.holds_model for part in PARTS):
        return []
    caution = "A model holds something of every text that it was trained on"
    if wishes.with_model:
        return [f"The site holds the model. {caution}, such as its names and rare phrases."]
    return [f"{caution}, so the site leaves it out. To let visitors try it, add --model."]
