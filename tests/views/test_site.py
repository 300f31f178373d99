"""What `publish` writes, and what it leaves alone. tests/browser plays the site."""

import re
import shutil
from datetime import timedelta
from io import BytesIO
from zipfile import ZipFile

import pandas as pd
import pytest
from PIL import Image
from pydantic_core import to_jsonable_python

import engine
from engine.quiz.daily import daily_seed, today
from engine.run.blend_file import Blend
from engine.views.game.dealer import Dealer

from .. import invented, saved_as
from ..conftest import train_quickly
from ..sites import all_text, contents, dealt_by, publish_small


@pytest.fixture(scope="module")
def letters(sealed_off, tmp_path_factory):
    """A run whose every text has a mark of its own."""
    table = invented.papers(120).drop(columns="split")
    column = next(name for name in ("abstract", "text") if name in table)
    marks = ["".join(chr(97 + int(digit)) for digit in f"{n:03}") for n in range(len(table))]
    table[column] = [
        f"Sent by mark{m} to all, {text}" for m, text in zip(marks, table[column], strict=True)
    ]
    return train_quickly(tmp_path_factory.mktemp("letters"), table)


def test_a_users_run_becomes_a_site_that_says_what_goes_public(letters, whichnewer, tmp_path):
    url = "https://example.org/our quiz"
    code, output = whichnewer("publish", "-o", "site", "--run", letters.folder, "--url", url)
    files = contents(tmp_path / "site")
    assert not code
    pages = {
        f"{name}index.html" for name in ("", "guess/", "record/", "classroom/", "story/", "talk/")
    }
    assert pages <= files.keys()
    assert len(files) < 60 and sum(map(len, files.values())) < 3e6

    wanted = [("pairs", {"seed": "100015", "level": "easy"}), ("lives", {"seed": "100100"})]
    for day in (today(), today() + timedelta(364)):
        for seed in (daily_seed(day), day.isoformat()):  # the last release's dailies had the latter
            wanted += [("pairs", {"seed": seed}), ("guess", {"seed": seed})]
    dealer = Dealer(letters)
    expected = [to_jsonable_python(dealer.game(mode, link)) for mode, link in wanted]
    assert dealt_by(tmp_path / "site", wanted) == expected

    mark = r"mark([a-j]{3})\b"
    public = set(re.findall(mark, all_text(tmp_path / "site")))
    deck = letters.source.look_up(letters.deck["id"].tolist()).texts.values()
    assert public == set(re.findall(mark, " ".join(deck)))
    assert f"makes {len(public)} texts public" in output.err

    assert "add --model" in output.err and not any(name.startswith("date/") for name in files)

    for page in (files[name].decode() for name in pages):
        assert (
            '<meta property="og:image" content="https://example.org/our quiz/preview.png">' in page
        )
        assert '<meta property="og:description" content="Two texts.' in page
        assert str(letters.folder.parent) not in page
    assert Image.open(BytesIO(files["preview.png"])).size == (1200, 630)


def test_a_blend_a_talk_and_a_story_of_ones_own(letters, tmp_path):
    (tmp_path / "talk.md").write_text("# An invented slide\n\n<!-- An invented secret -->\n")
    (tmp_path / "story.md").write_text("# An invented story\n\nOnce.\n")
    Blend({"tfidf": 1.0}).save(tmp_path / "blend.json")
    given = {name: next(tmp_path.glob(f"{name}.*")) for name in ("talk", "story", "blend")}
    publish_small(tmp_path / "site", run=letters.folder, **given)
    files = contents(tmp_path / "site")
    assert b"An invented slide" in files["talk/index.html"]
    assert b"An invented secret" not in files["talk/index.html"]
    assert b"An invented story" in files["story/index.html"]
    assert b"og:image" not in files["index.html"]
    game = dealt_by(tmp_path / "site", [("guess", {"seed": "100001"})])[0]
    card = game["rounds"][0]["cards"][0]
    expected = letters.date([" ".join(card["words"])])["tfidf"][0]
    assert card["guesses"]["model"] == pytest.approx(expected, abs=0.01)
    assert "blend" not in game["link"]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["--run", "arxiv"], "whichnewer fetch --deck"),
        (["--url", "example.org"], "not the address of a site"),
        (["--run", "speeches", "--talk", "none.md"], "none.md"),
    ],
)
def test_bad_input_gets_its_cause_and_writes_nothing(whichnewer, tmp_path, arguments, cause):
    code, _ = whichnewer("publish", "-o", "site", *arguments)
    assert cause in code
    assert not (tmp_path / "site").exists()


def test_a_folder_of_something_else_is_refused(letters, tmp_path):
    pd.DataFrame({"a": [1]}).to_csv(tmp_path / "mine.csv")
    run = shutil.copytree(letters.folder, tmp_path / "run")
    for out in (tmp_path, run, run / "site"):
        with pytest.raises(engine.WhichNewerError, match=r"other than a site|the input|inside the"):
            engine.publish(out, run, force=True)


@pytest.fixture(scope="module")
def private(sealed_off, tmp_path_factory):
    """A run on documents whose file names, folders and groups are all private."""
    folder = tmp_path_factory.mktemp("private")
    for year in range(1800, 1900, 3):
        path = folder / f"letters/secret drawer/{year} to Anna re secret.txt"
        saved_as.save(path, saved_as.paragraphs(year))
    return engine.train(folder / "letters", folder / "secret run", recipe="quick", warn=print)


def test_nothing_that_is_written_holds_a_files_name(private, tmp_path):
    told = []

    def warn(remark):
        told.append((remark, (tmp_path / "site").exists()))

    publish_small(tmp_path / "site", run=private.folder, model=True, warn=warn)
    assert any("holds the model" in remark and not is_written for remark, is_written in told)
    assert (tmp_path / "site/date/index.html").exists()
    for export, name in ((engine.export_story, "story.html"), (engine.export_talk, "talk.html")):
        assert re.search(r"read \d+ of your passages", export(tmp_path / name, private.folder)[-1])
    publish_small(tmp_path / "game.html", run=private)
    assert "keeper" in (text := all_text(tmp_path))
    assert not re.findall(r".{0,60}(?:secret drawer|secret run|Anna).{0,30}", text)


def test_a_zip_is_ready_to_upload_and_has_its_title(letters, tmp_path):
    named = {"title": "Letters <home>", "description": "Invented & short"}
    publish_small(tmp_path / "site.zip", run=letters.folder, **named)
    with ZipFile(tmp_path / "site.zip") as archive:
        assert not [name for name in archive.namelist() if name.endswith("/")]
        pages = [archive.read(n).decode() for n in archive.namelist() if n.endswith(".html")]
        first = archive.read("index.html").decode()
    assert "<title>Letters &lt;home&gt;</title>" in first
    assert '<meta name="description" content="Invented &amp; short">' in first
    assert not re.findall(r'"(?:address|quiz)":"[^":]*/"', " ".join(pages))
