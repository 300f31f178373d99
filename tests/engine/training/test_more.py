"""Further texts to train on: `--more`."""

import pandas as pd
import pytest

import engine
from engine import WhichNewerError

from ... import invented

SETTINGS = {"curves": {"min_texts": (2, 2, 2)}}


@pytest.fixture
def more(tmp_path):
    """Its ids are the corpus's, as in any two tables that number their rows."""
    table = invented.papers(200, seed=1).drop(columns="split")
    table["abstract"] = "Zeppelins. " + table["abstract"]
    table.to_csv(tmp_path / "more.csv", index=False, sep=";")
    return tmp_path / "more.csv"


def train(corpus, out, **options):
    return engine.train(corpus, out, ["curves"], recipe="best", settings=SETTINGS, **options)


def learnt(run):
    return run.manifest["daters"]["curves"]["stages"][0]["papers"]


def test_only_the_daters_see_them(corpus, more, tmp_path):
    plain, wider = train(corpus, tmp_path / "a"), train(corpus, tmp_path / "b", more=more)
    assert (learnt(plain), learnt(wider)) == (240, 440)
    assert wider.manifest["more"] == {"file": "more.csv", "papers": 200}
    assert "200 texts of `more.csv`" in (wider.folder / "README.md").read_text()
    assert wider.manifest["corpus"] == plain.manifest["corpus"]
    assert wider.deck["id"].equals(plain.deck["id"])
    assert wider.words.counts.equals(plain.words.counts)
    assert not wider.predictions["curves"].equals(plain.predictions["curves"])


def test_a_refit_keeps_them(corpus, more, tmp_path):
    assert learnt(train(corpus, tmp_path / "run", more=more, refit=True)) == 600


def test_held_out_texts_are_left_out(corpus, tmp_path):
    held_out = invented.papers().query("split == 'test'").drop(columns="split")
    new = invented.papers(30, seed=2).assign(id=lambda table: "new" + table["id"])
    pd.concat(
        [
            held_out[:3].assign(id=["a", "b", "c"]),
            held_out[3:5].assign(abstract="An invented revision. It has other words."),
            new,  # its own split column holds 12 out
        ]
    ).to_csv(tmp_path / "more.csv", index=False)
    warnings = []
    run = train(corpus, tmp_path / "run", more=tmp_path / "more.csv", warn=warnings.append)
    assert learnt(run) == 240 + 18
    assert "Left out 17 of 35 texts" in warnings[-1]

    with pytest.raises(WhichNewerError, match="none to train on"):
        train(corpus, tmp_path / "run", more=corpus)


def test_a_fault_names_the_second_file(corpus, more, tmp_path):
    invented.papers(50).drop(columns="date").to_csv(more)
    with pytest.raises(WhichNewerError, match=r"--more .*more\.csv.*No column is named 'date'"):
        train(corpus, tmp_path / "run", more=more)


def test_a_held_out_group_is_left_out(more, tmp_path):
    corpus = tmp_path / "grouped.csv"
    invented.papers().assign(author=lambda t: t["split"] + t["id"].str[2]).to_csv(corpus)
    table = pd.read_csv(more, sep=";").assign(author=["test1"] * 50 + ["new"] * 150)
    table.to_csv(more)
    with pytest.warns(UserWarning, match="Left out 50 of 200"):
        run = train(corpus, tmp_path / "run", more=more, target=engine.Target(group="author"))
    assert learnt(run) == 240 + 150


def test_a_recipe_that_would_ignore_them_says_so(whichnewer, corpus, more):
    status, _ = whichnewer("train", corpus, "--more", more, "--recipe", "quick")
    assert "no use for --more. Choose --recipe best" in status


def test_they_may_come_as_a_dataframe(corpus, more, tmp_path):
    from_file = train(corpus, tmp_path / "a", more=more)
    from_frame = train(corpus, tmp_path / "b", more=pd.read_csv(more, sep=";", dtype=str))
    assert from_frame.predictions["curves"].equals(from_file.predictions["curves"])
