"""No command writes over what is not its own earlier output. All texts are invented."""

import re
import shutil
from pathlib import Path

import pandas as pd
import pytest

import engine

from ... import invented
from ..training.test_pipeline import snapshot

TRAIN = ("train", "--daters", "tfidf")


@pytest.mark.parametrize(
    ("command", "message"),
    [
        ("tune --run run -o in.csv", "another format"),
        ("tune --run run -o run/predictions.parquet", "inside the run"),
        ("blend in.csv --blend blend.json -o run/predictions.parquet", "inside the run"),
        ("date in.csv --run run -o run/deck.parquet", "inside the run"),
        ("date in.csv --run run --blend blend.json -o blend.json", "overwrite the input"),
        ("challenge --run run -o run/texts.parquet", "inside the run"),
        ("export --run run -o run/README.md", "inside the run"),
        ("fetch --per-cell 1 -o run/deck.parquet", "inside the run"),
        ("train run/texts.parquet -o run --force", "overwrite the input"),
        ("train in.csv -o run/tfidf", "inside the run"),
        ("date in.csv --run run -o absent/../in.csv", "there is no folder absent"),
        ("publish --run run -o absent/../run", "there is no folder absent"),
        ("train in.csv -o absent/..", "overwrite the input"),
        ("import in.csv --target tfidf -o run.csv", "is a file's name"),
    ],
)
def test_an_output_is_refused(whichnewer, number_run, command, message):
    shutil.copytree(number_run.folder, "run")
    Path("in.csv").write_text("text,tfidf\nAn invented robot.,1\n")
    Path("blend.json").write_text('{"weights": {"tfidf": 1}}')
    before = snapshot(Path())
    assert message in whichnewer(*command.split())[0]
    assert snapshot(Path()) == before


def test_a_run_gives_way_only_to_one_of_the_same_corpus(whichnewer):
    papers = invented.papers(120).drop(columns="split")
    Path("other").mkdir()
    papers[:50].to_csv("letters.1850.csv", index=False)
    for name in ("letters.1860.csv", "other/letters.1850.csv"):
        papers[60:].to_csv(name, index=False)
    assert whichnewer(*TRAIN, "letters.1850.csv")[0] == 0
    before = snapshot(Path("runs"))
    for name in ("letters.1860.csv", "other/letters.1850.csv"):
        message = whichnewer(*TRAIN, name)[0]
        assert re.search(r"another corpus, (also called )?letters\.1850\.csv", message)
    assert snapshot(Path("runs")) == before
    papers[:60].to_csv("letters.1850.csv", index=False)
    assert whichnewer(*TRAIN, "letters.1850.csv")[0] == 0
    assert whichnewer(*TRAIN, "letters.1860.csv", "--force")[0] == 0
    assert engine.load_run("runs/letters").manifest["corpus"]["file"] == "letters.1860.csv"


def test_so_does_an_imported_one(whichnewer):
    for name, start in (("a.csv", 0), ("b.csv", 7)):
        price = pd.Series(range(start, start + 200))
        pd.DataFrame({"price": price, "model": price + price % 9}).to_csv(name, index=False)
    command = ("import", "--target", "price", "-o", "run")
    assert [whichnewer(*command, "a.csv")[0] for _ in range(2)] == [0, 0]
    assert "another corpus, a.csv" in whichnewer(*command, "b.csv")[0]
    assert whichnewer(*command, "b.csv", "--force")[0] == 0


def test_a_named_encoding_lasts_for_one_command(whichnewer, number_run):
    Path("in.csv").write_bytes("text\nAn invented robot from Iași.\n".encode("iso8859-16"))
    command = ("date", "in.csv", "-o", "out.csv", "--run", number_run.folder)
    assert whichnewer(*command, "--encoding", "iso-8859-16")[0] == 0
    assert "Iași" in Path("out.csv").read_text("utf-8")
    assert "with --encoding" in whichnewer(*command)[1].err


@pytest.mark.parametrize("command", ["challenge", "date in.csv"])
def test_a_runs_corpus_is_no_output(whichnewer, command):
    invented.papers().to_csv("papers.csv", index=False)
    before = Path("papers.csv").read_bytes()
    Path("in.csv").write_text("text\nAn invented robot.\n")
    assert whichnewer(*TRAIN, "papers.csv", "-o", "run")[0] == 0
    message = whichnewer(*command.split(), "--run", "run", "-o", "papers.csv")[0]
    assert "The run was made from papers.csv" in message
    assert Path("papers.csv").read_bytes() == before


@pytest.mark.parametrize(
    "command",
    [
        "date in.csv --run run -o out.csv",
        "compare pairs.csv --run run -o out.csv",
        "challenge --run run -o out.csv",
        "tune --run run -o out.json",
        "blend in.csv --blend blend.json -o out.csv",
        "story --run run -o out.md",
        "export --run run -o out.md",
    ],
)
def test_a_command_replaces_only_its_own_output(whichnewer, number_run, command):
    Path("run").symlink_to(number_run.folder)
    Path("in.csv").write_text("text,tfidf\nAn invented robot.,1\n")
    Path("pairs.csv").write_text("first_sentence,second_sentence\nA robot.,A graph.\n")
    Path("blend.json").write_text('{"weights": {"tfidf": 1}}')
    out = Path(command.split()[-1])
    out.write_text("id,label\n1,0\n")
    assert "--force" in whichnewer(*command.split())[0]
    assert out.read_text() == "id,label\n1,0\n"
    assert whichnewer(*command.split(), "--force")[0] == 0
    assert whichnewer(*command.split())[0] == 0
    out.write_bytes(edited := out.read_bytes() + b"my remark")
    assert "or your edits" in whichnewer(*command.split())[0]
    assert out.read_bytes() == edited


def test_nor_that_of_another_command(whichnewer, number_run):
    Path("in.csv").write_text("text\nAn invented robot.\n")
    assert whichnewer("challenge", "--run", number_run.folder, "-o", "out.csv")[0] == 0
    assert "--force" in whichnewer("date", "in.csv", "--run", number_run.folder, "-o", "out.csv")[0]


def test_a_folder_keeps_its_catalogue_and_its_documents(whichnewer):
    texts = invented.papers(600).sort_values("date")
    Path("letters").mkdir()
    catalogue = []
    for number in range(30):
        part = texts[20 * number : 20 * number + 20]
        Path(f"letters/letter{number}.md").write_text("\n\n".join(part["abstract"]))
        catalogue.append({"file": f"letter{number}.md", "date": part["date"].iloc[0]})
    pd.DataFrame(catalogue).to_csv("letters/dates.csv", index=False)
    Path("letters/costs.csv").write_text("stamps,ink\n3,4\n")
    assert whichnewer(*TRAIN, "letters", "-o", "run")[0] == 0
    before = snapshot(Path("letters"))
    for command in (
        "date letters -o letters/dates.csv",
        "challenge -o letters/dates.csv",
        "export -o letters/letter3.md",
    ):
        assert "overwrite an input" in whichnewer(*command.split(), "--run", "run", "--force")[0]
    assert snapshot(Path("letters")) == before
    command = "date letters --run run -o letters/costs.csv".split()
    assert [whichnewer(*command, *force)[0] for force in (["--force"], [])] == [0, 0]


@pytest.mark.parametrize("name", ["train.csv", "oof_b.csv"])
def test_a_blend_spares_what_its_run_was_made_from(whichnewer, name):
    Path("work").mkdir()
    price = pd.Series(range(200))
    pd.DataFrame({"id": price + 1000, "price": price}).to_csv("work/train.csv", index=False)
    for model, noise in (("a", price * 7 % 9), ("b", price * 5 % 11)):
        guesses = pd.DataFrame({"id": price + 1000, "price": price + noise})
        guesses.to_csv(f"work/oof_{model}.csv", index=False)
    assert whichnewer("import", "work", "--target", "price", "-o", "run")[0] == 0
    assert whichnewer("tune", "--run", "run", "-o", "blend.json")[0] == 0
    Path("new.csv").write_text("id,a,b\n1,50,51\n")
    Path("work").rename("moved")
    message = whichnewer(*f"blend new.csv --blend blend.json --force -o moved/{name}".split())[0]
    assert "The blend was made from" in message
