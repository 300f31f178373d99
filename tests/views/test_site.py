"""What `publish` writes, and what it leaves alone. tests/browser plays the site."""

import json
import re
import shutil
from datetime import timedelta
from io import BytesIO

import pandas as pd
import pytest
from PIL import Image
from pydantic_core import to_jsonable_python

import engine
from engine.quiz.daily import daily_seed, today
from engine.run.blend_file import Blend
from engine.views.game.dealer import Dealer

from .. import invented
from ..conftest import train_quickly
from ..sites import contents, publish_small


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
    assert len([name for name in files if re.match(r"games/\d{6}-", name)]) >= 100

    for days in (0, 364):
        seed = daily_seed(today() + timedelta(days))
        held = json.loads(files[f"games/{seed}-mixed-all.json"])
        for mode in ("pairs", "guess"):
            assert held[mode] == to_jsonable_python(Dealer(letters).game(mode, {"seed": seed}))

    mark = r"mark([a-j]{3})\b"
    public = set(re.findall(mark, b" ".join(files.values()).decode(errors="ignore")))
    deck = letters.source.look_up(letters.deck["id"].tolist()).texts.values()
    assert public == set(re.findall(mark, " ".join(deck)))
    assert f"makes {len(public)} texts of the run run public" in output.err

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
    game = json.loads(files["games/100001-mixed-all.json"])["guess"]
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
