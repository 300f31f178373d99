"""Each fault gets one message, and what was there stays."""

import errno
import json
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from engine import config
from engine.daters.neural import base as transformer
from engine.run import folders, saving

from ... import invented
from ..training.test_pipeline import snapshot


@pytest.fixture
def run(tiny_run, tmp_path):
    (tmp_path / "in.csv").write_text("text\nAn invented robot.\n")
    return Path(shutil.copytree(tiny_run.folder, tmp_path / "run"))


def edit_manifest(run, change):
    manifest = json.loads((run / folders.MANIFEST).read_text())
    change(manifest)
    (run / folders.MANIFEST).write_text(json.dumps(manifest))


def test_any_truncated_file_of_a_run_is_named(whichnewer, run):
    needed = [run / name for name in (folders.MANIFEST, folders.PREDICTIONS, folders.DECK)]
    for path in [*needed, *run.glob("tfidf/*"), *run.glob("encoder/*")]:
        whole = path.read_bytes()
        path.write_bytes(whole[: len(whole) // 2 - 8] if len(whole) > 20 else b"")
        assert "damaged" in whichnewer("date", "in.csv", "-o", "out.csv", "--run", run)[0], path
        path.write_bytes(whole)
    assert not Path("out.csv").exists()


@pytest.mark.parametrize(
    "change",
    [
        lambda manifest: manifest["daters"].update({"../tfidf": {"stages": []}}),
        lambda manifest: manifest["daters"].update({"/tfidf": {"stages": []}}),
        lambda manifest: manifest["gap_rules"].update(
            rule={"baseline": "../table", "label": "", "published": 0}
        ),
    ],
)
def test_a_manifest_cannot_point_outside(whichnewer, run, change):
    edit_manifest(run, change)
    assert "points outside its folder" in whichnewer("evaluate", "--run", run)[0]


@pytest.mark.parametrize("name", ["tfidf", "tfidf/words.npz", folders.DECK])
def test_nor_can_a_link(whichnewer, run, tmp_path, name):
    (run / name).symlink_to((run / name).rename(tmp_path / "outside"))
    assert "points outside" in whichnewer("date", "in.csv", "-o", "out.csv", "--run", run)[0]


def test_a_full_disk(whichnewer, run, corpus, monkeypatch):
    def full(*args, **kwargs):
        raise OSError(errno.ENOSPC, "No space left on device")

    before = snapshot(run)
    Path("out.csv").write_text("earlier")
    monkeypatch.setattr(saving, "_write", full)
    monkeypatch.setattr("engine.tables.writing.to_csv", full)
    assert "disk is full" in whichnewer("train", corpus, "-o", run, "--daters", "tfidf")[0]
    assert (
        "disk is full" in whichnewer("date", "in.csv", "-o", "out.csv", "--run", run, "--force")[0]
    )
    assert snapshot(run) == before
    assert Path("out.csv").read_text() == "earlier"
    assert sorted(path.name for path in Path().iterdir()) == ["in.csv", "out.csv", "run"]


@pytest.mark.parametrize("command", ["train", "import"])
def test_a_disk_that_fills_while_files_are_copied(whichnewer, run, corpus, command):
    """A limit on the size of files stands in for the disk. It lets only small ones through."""
    resource = pytest.importorskip("resource")
    given = [corpus, "--daters", "tfidf"]
    if command == "import":
        rows = "".join(f"{n},{n + n % 7},{n - n % 5}\n" for n in range(100))
        (table := run.with_name("oof.csv")).write_text(f"price,a,b\n{rows}")
        run, given = run.with_name("imported"), [table, "--target", "price"]
        assert whichnewer(command, *given, "-o", run)[0] == 0
    (run / "mine.bin").write_bytes(bytes(3_000_000))
    before = snapshot(run)
    done = subprocess.run(
        [sys.executable, "-c", "from engine.cli import main; main()", command, *given, "-o", run],
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (2_000_000, 2_000_000)),
        cwd=config.PROJECT,
        capture_output=True,
        text=True,
    )
    assert done.returncode == 1
    assert done.stderr.splitlines()[-1].startswith(f"Error: Cannot write {run}: the disk is full")
    assert snapshot(run) == before


@pytest.mark.parametrize(
    "command", ["export -o out.html", "challenge -o out.csv", "evaluate", "tune -o out.json"]
)
@pytest.mark.parametrize("damage", [Path.unlink, lambda path: path.write_bytes(b"PAR1 cut short")])
def test_damaged_texts_are_named_by_every_command(whichnewer, run, command, damage):
    damage(run / "texts.parquet")
    message = whichnewer(*command.split(), "--run", run)[0]
    assert message.startswith(f"Error: The run in {run} is damaged: cannot read texts.parquet (")
    assert not list(Path().glob("out.*"))


def test_a_cache_that_cannot_be_written(whichnewer, run, corpus, home):
    home.write_text("A file in the way, which stops even root.")
    assert "Set WHICHNEWER_HOME" in whichnewer("train", corpus, "-o", run, "--daters", "tfidf")[0]
    assert whichnewer("date", "in.csv", "-o", "out.csv", "--run", run)[0] == 0


def test_torch_is_missed_before_any_training(whichnewer, corpus, home, monkeypatch):
    monkeypatch.setattr(transformer, "find_spec", lambda name: None)
    assert "needs 'torch'" in whichnewer("train", corpus, "--recipe", "fast")[0]
    assert not home.exists()
    assert whichnewer("train", corpus, "--daters", "tfidf")[0] == 0


def test_a_second_training_into_one_folder_is_refused(whichnewer, run, corpus):
    with saving.claimed(run):
        assert "Another training" in whichnewer("train", corpus, "-o", run, "--daters", "tfidf")[0]
    assert whichnewer("train", corpus, "-o", run, "--daters", "tfidf")[0] == 0


@pytest.mark.parametrize(
    ("change", "options", "message"),
    [
        (lambda t: t[:30].drop(columns="split"), "", "Too few rows"),
        (lambda t: t.assign(date="2015-03-31"), "", "same date, 2015-03-31"),
        (lambda t: t.assign(date="01/02/2015"), "", "day first or month first"),
        (lambda t: t.drop(columns="date"), "", "Name the label with --target"),
        (lambda t: t, "--target price", "No column is named 'price'"),
        (lambda t: t, "--target categories", "Cannot use 100 of 100 rows"),
        (lambda t: t, "--min-gap 50", "smaller --min-gap"),
        (lambda t: t, "--min-gap 0", "above 0"),
        (lambda t: t, "--comparative <b>", "cannot stand on a page"),
        (lambda t: t, "--rounds 2", "--bank"),
        (lambda t: t, "--bank t.csv", "not among the labelled"),
        (lambda t: t, "--folds 1", "at least 2 folds"),
    ],
)
def test_a_table_that_cannot_be_learnt(whichnewer, change, options, message):
    change(invented.papers(100)).to_csv("t.csv", index=False)
    assert (
        message in whichnewer("train", "t.csv", "-o", "r", "--daters", "tfidf", *options.split())[0]
    )
    assert not Path("r").exists()
