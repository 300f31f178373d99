import json
import socket

import pandas as pd
import pytest

OLD, NEW = "An invented abacus and a quill.", "An invented robot and a qubit."


@pytest.fixture(autouse=True)
def with_the_tiny_run(monkeypatch, tiny_run):
    monkeypatch.setenv("WHICHNEWER_RUN", str(tiny_run.folder))


def test_train_then_evaluate(whichnewer, corpus, encoder_settings, tmp_path, monkeypatch):
    monkeypatch.setenv("COLUMNS", "120")  # so that a figure and its interval share a line
    (tmp_path / "about.md").write_text("Invented {data}.")
    backbone = encoder_settings["backbone"]
    code, output = whichnewer(
        "train", corpus, "--out", "r", "--encoder", backbone, "--about", "about.md"
    )
    assert code == 0
    assert "encoder: training: 8 of 8" in output.err
    card = (tmp_path / "r" / "README.md").read_text()
    assert backbone in card
    assert "Invented {data}." in card
    results = json.loads(whichnewer("evaluate", "--run", "r", "--json")[1].out)
    assert list(results["models"]) == ["tfidf", "encoder", "lookalikes", "blend"]
    accuracy = results["models"]["tfidf"]["accuracy"]
    assert accuracy["low"] < accuracy["value"] < accuracy["high"]
    assert (
        f"{accuracy['value']:.3f} ({accuracy['low']:.3f}-"
        in whichnewer("evaluate", "--run", "r")[1].out
    )


def test_date_keeps_rows_and_columns(whichnewer, tiny_run, tmp_path):
    (tmp_path / "in.csv").write_text(f"id;Body;blend\n007;{NEW};=1+1\n008;;b\n009;{OLD};c\n")
    code, output = whichnewer("date", "in.csv", "-o", "out.csv", "--text", "body")
    out = pd.read_csv("out.csv", dtype={"id": str})
    assert code == 0
    assert (
        list(out) == "id Body blend_input tfidf encoder lookalikes blend low high caution".split()
    )
    assert out["low"][0] <= out["blend"][0] <= out["high"][0]
    assert out["id"].tolist() == ["007", "008", "009"]
    assert out["blend_input"][0] == "'=1+1"
    assert out["blend"][0] > out["blend"][2] + 5
    blended = sum(share * out[name][0] for name, share in tiny_run.weights.items())
    assert out["blend"][0] == pytest.approx(blended, abs=0.002)
    assert pd.isna(out["blend"][1])
    assert "No text in row 3" in output.err


def test_compare_gives_one_when_the_second_is_newer(whichnewer, tmp_path):
    rows = f"ID,first_sentence,second_sentence\n01,{OLD},{NEW}\n02,{NEW},{OLD}\n03,,{OLD}\n"
    (tmp_path / "in.csv").write_text(rows)
    assert whichnewer("compare", "in.csv", "-o", "out.csv")[0] == 0
    assert (tmp_path / "out.csv").read_text() == "ID,label\n01,1\n02,0\n03,\n"
    whichnewer("compare", "in.csv", "-o", "out.csv", "--probability")
    chances = pd.read_csv("out.csv")["probability"]
    assert chances[0] == pytest.approx(1 - chances[1]) and chances[0] > 0.9


def test_fetch_gets_the_whole_deck(whichnewer, api, shipped, home):
    code, output = whichnewer("fetch", "--deck", "--run", shipped.folder)
    assert code == 0
    assert len(list((home / "abstracts").iterdir())) == len(shipped.deck)
    assert "Thank you to arXiv" in output.out


@pytest.mark.parametrize(
    ("command", "message"),
    [
        ("date nowhere.csv -o out.csv", "no file nowhere.csv"),
        ("date in.csv -o in.csv", "overwrite the input"),
        ("compare in.csv -o out.csv", "No column is named 'first_sentence'"),
        ("evaluate --run nowhere", "no run in"),
        ("evaluate --split train", "Choose from: tune, test"),
        ("train in.csv --out r --daters magic", "Choose from: tfidf"),
        ("train in.csv --out r", "Too few rows"),
        ("train {corpus} --out r --encoder no/such-model", "neither a model folder"),
        ("train in.csv --out r --recipe magic", "Choose from: fast, reference, taught, best"),
        ("fetch", "--deck"),
    ],
)
def test_bad_input_exits_with_one_message(whichnewer, tmp_path, corpus, command, message):
    (tmp_path / "in.csv").write_text(f"text,date\n{OLD},2001\n")
    assert message in whichnewer(*(part.format(corpus=corpus) for part in command.split()))[0]
    assert [path.name for path in tmp_path.iterdir()] == ["in.csv"]


def test_a_port_in_use_is_named(whichnewer):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        assert "Choose another --port" in whichnewer("app", "--port", taken.getsockname()[1])[0]
