"""A site stays whole through any accident, and its runs stay where they are."""

import errno
import json
import os
import shutil
import signal
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path
from zipfile import ZipFile

import pandas as pd
import pytest

import engine
from engine import config
from engine.storage import sole_writer
from engine.views.site import addresses, pages, publishing
from engine.views.site.folder import LISTING, SiteFolder
from engine.views.site.in_place import replace_files

from ..sites import contents

OLD = {"index.html": b"old", "games/a.bin": b"old", "old/game.json": b"old"}
NEW = {"index.html": b"new", "games/a.bin": b"new", "games/b.bin": b"new"}


@pytest.fixture(params=["beside it", "inside it"])
def site(request, tmp_path, monkeypatch):
    """An earlier site in a repository. The shell's place decides how it is replaced."""
    (site := tmp_path / "site").mkdir()
    (site / ".git/refs").mkdir(parents=True)
    (site / "CNAME").write_text("example.org")
    monkeypatch.chdir(site if request.param == "inside it" else tmp_path)
    SiteFolder(site, [], force=False).write(OLD)
    return site


def test_publishing_again_replaces_our_files_and_keeps_the_users(site):
    (site / "games/notes.html").write_text("mine")
    SiteFolder(site, [], force=False).write(NEW)
    found = contents(site)
    assert json.loads(found.pop(LISTING)).keys() == NEW.keys()
    assert found == NEW | {"CNAME": b"example.org", "games/notes.html": b"mine"}
    assert (site / ".git/refs").is_dir() and not (site / "old").exists()
    assert Path.cwd().exists()
    with pytest.raises(engine.WhichNewerError, match=r"a games/notes\.html of your own"):
        SiteFolder(site, [], force=False).write({"games/notes.html": b"ours"})
    (site / "index.html").write_text("edited")
    with pytest.raises(engine.WhichNewerError, match=r"your edits to index\.html"):
        SiteFolder(site, [], force=False)
    SiteFolder(site, [], force=True).write(NEW)
    assert (site / "index.html").read_bytes() == b"new"


@pytest.mark.parametrize("accident", [OSError(errno.ENOSPC, "No room"), KeyboardInterrupt()])
@pytest.mark.parametrize("writes", range(4))
@pytest.mark.parametrize("site", ["beside it"], indirect=True)
def test_an_accident_leaves_the_earlier_site_and_no_draft(site, monkeypatch, accident, writes):
    before, write, left = contents(site.parent), Path.write_bytes, iter(range(writes))

    def failing(path, content):
        if next(left, None) is None:
            raise accident
        write(path, content)

    monkeypatch.setattr(Path, "write_bytes", failing)
    with pytest.raises(type(accident)):
        SiteFolder(site, [], force=False).write(NEW)
    assert contents(site.parent) == before


def test_a_file_that_cannot_be_put_in_its_place_undoes_the_others(site):
    before = contents(site.parent)
    with pytest.raises(engine.WhichNewerError, match="needs a folder where your file"):
        SiteFolder(site, [], force=True).write(NEW | {"CNAME/index.html": b"new"})
    with pytest.raises(OSError, match="CNAME"):
        replace_files(site, NEW | {"old/game.json": None, "CNAME/index.html": b"new"})
    assert contents(site.parent) == before


_PUBLISHER = """
import resource, sys
from pathlib import Path
from engine.views.site.folder import SiteFolder
resource.setrlimit(resource.RLIMIT_FSIZE, (int(sys.argv[1]), resource.RLIM_INFINITY))
files = {"index.html": b"new"} | {f"games/{n}.bin": b"new" * n for n in range(500)}
SiteFolder(Path("."), [], force=False).write(files)
"""


@pytest.mark.skipif(os.name == "nt", reason="Windows has no process groups or limits of size")
@pytest.mark.parametrize("site", ["inside it"], indirect=True)
def test_from_inside_the_folder_neither_a_full_disk_nor_a_kill_mixes_two_sites(site):
    def publisher(most_bytes):
        command = [sys.executable, "-c", _PUBLISHER, str(most_bytes)]
        environment = os.environ | {"PYTHONPATH": str(config.PROJECT)}
        return subprocess.Popen(
            command, env=environment, stderr=subprocess.PIPE, start_new_session=True
        )

    before = contents(site)
    assert b"File too large" in publisher(1000).communicate()[1]
    assert contents(site) == before
    process = publisher(10**6)
    while process.poll() is None and not (site / "games/0.bin").exists():
        time.sleep(0.001)
    with suppress(ProcessLookupError):
        os.killpg(process.pid, signal.SIGKILL)
    process.communicate()  # this waits for every process that could still write
    found = contents(site)
    assert found.keys() == {*json.loads(found[LISTING]), LISTING, "CNAME"}
    assert len(found) == 503 and found["index.html"] == b"new"


@pytest.fixture
def runs(smallest_run, shuffled_run, tmp_path, monkeypatch):
    """A folder with the runs b and c. To save time, each is published as one page with its name."""

    def one_page(site, *others):
        files = [{f"{each.folder}index.html": each.run.folder.name.encode()} for each in site]
        return {each.texts.run: pages.Written(file) for each, file in zip(site, files, strict=True)}

    monkeypatch.setattr(pages, "written", one_page)
    monkeypatch.setattr("engine.views.site.section.PARTS", [])
    for name, run in {"b": smallest_run, "c": shuffled_run}.items():
        shutil.copytree(run.folder, tmp_path / "runs" / name)
    return tmp_path / "runs"


def pages_of(site):
    found = contents(site).items()
    return {name: text.decode() for name, text in found if name.endswith(".html") and len(text) < 9}


def test_a_second_publish_is_refused(runs, tmp_path):
    with (
        sole_writer(tmp_path / "site", "publish"),
        pytest.raises(engine.WhichNewerError, match="Another publish is writing"),
    ):
        engine.publish(tmp_path / "site", runs)
    assert [path.name for path in tmp_path.iterdir()] == ["runs"]


def test_a_run_that_cannot_be_published_keeps_its_address(runs, tmp_path, monkeypatch):
    engine.publish(site := tmp_path / "site", runs)
    whole = contents(site)
    with monkeypatch.context() as patch:
        patch.setattr(publishing, "_lack", lambda name, run: name == "b" and "No texts.")
        with pytest.raises(engine.WhichNewerError, match=r"the run b, .*No texts.*--force"):
            engine.publish(site, runs)
        assert contents(site) == whole
        for out in (site, tmp_path / "fresh"):
            engine.publish(out, runs, force=True)
            assert pages_of(out) == {"runs/c/index.html": "c"}
            assert b'"address":"runs/c/index.html"' in contents(out)["index.html"]
    engine.publish(site, runs)
    assert contents(site) == whole


def test_a_new_run_takes_no_other_runs_address(runs, tmp_path):
    engine.publish(site := tmp_path / "site", runs)
    shutil.copytree(runs / "b", runs / "a")
    (fresh := tmp_path / "fresh").mkdir()
    shutil.copy(site / "runs.json", fresh)  # as the workflow does
    for out in (site, fresh):
        engine.publish(out, runs)
        expected = {"index.html": "b", "runs/a/index.html": "a", "runs/c/index.html": "c"}
        assert pages_of(out) == expected


@pytest.mark.parametrize("name", ["site", "site.zip"])
def test_another_run_replaces_one_only_with_force(runs, tmp_path, name):
    engine.publish(out := tmp_path / name, runs / "b")
    engine.publish(out, runs / "b")
    namesake = shutil.copytree(runs / "c", tmp_path / "other/b")
    for other, held in {runs / "c": "another run", namesake: "the run b"}.items():
        with pytest.raises(engine.WhichNewerError, match=f"{held}, whose links"):
            engine.publish(out, other)
    engine.publish(out, runs / "c", force=True)
    files = contents(out) if out.is_dir() else {"index.html": ZipFile(out).read("index.html")}
    assert files["index.html"] == b"c"


def test_a_nameless_run_keeps_the_root_when_others_join_it(runs, tmp_path):
    engine.publish(site := tmp_path / "site", runs / "c")
    assert "c" not in json.loads((site / "runs.json").read_bytes())
    assert "folders' names: b, c." in engine.publish(site, runs)[0]
    assert pages_of(site) == {"index.html": "c", "runs/b/index.html": "b"}


def test_a_run_with_no_texts_takes_no_address(runs, tmp_path):
    shutil.rmtree(runs / "c")
    table = pd.DataFrame({"id": range(60), "price": range(60), "a": [n + n % 7 for n in range(60)]})
    engine.import_predictions(table, runs / "a", "price", warn=print)
    engine.publish(site := tmp_path / "site", runs)
    assert pages_of(site) == {"index.html": "b"}
    assert len(json.loads((site / "runs.json").read_bytes())) == 1


def test_a_site_of_the_last_release_keeps_its_runs(runs, tmp_path):
    site = shutil.copytree(config.PROJECT / "tests/stored/site-1", tmp_path / "site")
    assert addresses.earlier_places(SiteFolder(site, [], False).read) == {
        "c": addresses.Place(""),
        "d": addresses.Place("runs/d/"),
    }
    shutil.copytree(runs / "c", runs / "d")
    engine.publish(site, runs)
    assert pages_of(site) == {"index.html": "c", "runs/b/index.html": "b", "runs/d/index.html": "d"}
    assert len(contents(site)) == 6


def test_the_stored_places_still_open():
    read = SiteFolder(config.PROJECT / "tests/stored/site-2", [], False).read
    first, second = addresses.earlier_places(read).values()
    assert (first.folder, second.folder, second.is_published) == ("", "runs/d/", False)
