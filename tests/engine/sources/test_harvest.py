"""Building a corpus, from a loopback API and from a snapshot. All papers are invented."""

import gzip
import json
import os
import subprocess
import sys
import time
import zipfile
from datetime import datetime, timedelta
from email.utils import format_datetime
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

from engine import config
from engine.corpus.labelled import read_corpus
from engine.sources.arxiv import client as arxiv
from engine.sources.arxiv.harvest import api as harvest

from ...fake_arxiv import Paper, hits
from ...invented import abstract_for

FETCH = "fetch --per-cell 12 --from 2010 --to 2012 --categories cs.CL,math.CO -o".split()
NOTICE = "This invented paper has been withdrawn by the author."


def archive():
    """For each year, 200 papers of cs.CL and 18 of math.CO, which are cross-listed in cs.CL."""
    rng, papers = np.random.default_rng(0), []
    for year in range(2009, 2014):
        for categories in [["cs.CL"]] * 200 + [["math.CO", "cs.CL"]] * 18:
            moment = datetime(year, 1, 1) + timedelta(minutes=int(rng.integers(365 * 24 * 60)))
            name = f"{moment:%y%m}.{len(papers):04d}"
            papers.append(Paper(name, moment, categories, int(rng.integers(1, 3))))
    return papers


@pytest.fixture
def stocked(api, monkeypatch):
    monkeypatch.setattr(harvest, "PAGE", 25)
    api.papers = archive()
    return api


def cells(corpus):
    return corpus.groupby([corpus["categories"].str.split().str[0], corpus["date"].str[:4]])


def test_a_corpus_is_even_spread_and_of_first_versions(whichnewer, stocked):
    code, output = whichnewer(*FETCH, "corpus.parquet")
    corpus, truth = pd.read_parquet("corpus.parquet"), {p.id: p for p in stocked.papers}
    assert code == 0
    assert cells(corpus).size().tolist() == [12] * 6
    assert corpus["id"].is_unique
    assert corpus["abstract"].tolist() == corpus["id"].map(abstract_for).tolist()
    assert corpus["date"].tolist() == [f"{truth[name].submitted:%F}" for name in corpus["id"]]
    assert corpus["categories"].tolist() == [" ".join(truth[n].categories) for n in corpus["id"]]
    quarters = cells(corpus)["date"].agg(lambda days: pd.to_datetime(days).dt.quarter.nunique())
    assert quarters.min() >= 3
    assert np.diff(stocked.times).min() >= arxiv.SECONDS_BETWEEN_REQUESTS
    assert "categories and years: 6 of 6" in output.err
    assert "hours" in output.err
    assert len(read_corpus(Path("corpus.parquet"))) == 72


def test_throttling_and_empty_pages_change_nothing(whichnewer, stocked, home, monkeypatch):
    whichnewer(*FETCH, "calm.parquet")
    monkeypatch.setenv("WHICHNEWER_HOME", str(home / "other"))
    stocked.faults = [429, 406, 503, None, hits([], 9, {}), None, "", "Rate exceeded.", None, 500]
    stocked.times.clear()
    assert whichnewer(*FETCH, "rough.parquet")[0] == 0
    assert pd.read_parquet("rough.parquet").equals(pd.read_parquet("calm.parquet"))
    assert (np.diff(stocked.times)[:3] >= arxiv.SECONDS_BETWEEN_REQUESTS * 3 ** np.arange(3)).all()


def test_a_lasting_refusal_stops_with_a_message_and_loses_nothing(whichnewer, stocked):
    stocked.faults = [None] * 7 + [429] * 6
    assert "run the same command to go on" in whichnewer(*FETCH, "corpus.parquet")[0]
    answered = stocked.requests[:7]
    stocked.requests.clear()
    assert whichnewer(*FETCH, "corpus.parquet")[0] == 0
    assert len(pd.read_parquet("corpus.parquet")) == 72
    assert not [request for request in stocked.requests if request in answered]


def test_a_killed_fetch_goes_on_with_nothing_lost_or_repeated(
    whichnewer, stocked, home, monkeypatch
):
    program = (
        "from engine import cli; from engine.corpus import arxiv; from engine.harvest import api;"
        "arxiv.SECONDS_BETWEEN_REQUESTS, api.PAGE = 0.01, 25; cli.main()"
    )
    stocked.faults = [None] * 9 + ["stall"]
    command = [sys.executable, "-c", program, *FETCH, "killed.parquet"]
    with subprocess.Popen(command, env={**os.environ, "PYTHONPATH": str(config.PROJECT)}) as first:
        while len(stocked.requests) < 10 and first.poll() is None:
            time.sleep(0.01)
        first.kill()
    assert whichnewer(*FETCH, "killed.parquet")[0] == 0
    in_two_goes = stocked.requests[:9] + stocked.requests[10:]

    stocked.requests.clear()
    monkeypatch.setenv("WHICHNEWER_HOME", str(home / "other"))
    whichnewer(*FETCH, "whole.parquet")
    assert in_two_goes == stocked.requests
    assert pd.read_parquet("killed.parquet").equals(pd.read_parquet("whole.parquet"))


def test_withdrawals_are_dropped_and_counted(whichnewer, stocked):
    stocked.papers = [
        Paper(f"1001.000{n}", datetime(2010, 1, n + 1), ["cs.CL"], 1 + n % 2) for n in range(6)
    ]
    stocked.texts = {"1001.0000": NOTICE, "1001.0001": NOTICE, "1001.0003": None}
    output = whichnewer(*FETCH, "corpus.parquet")[1]
    assert pd.read_parquet("corpus.parquet")["id"].str[-1].tolist() == ["2", "4", "5"]
    assert "Withdrawal notices dropped: 2" in output.out
    assert "1001.0003" in output.err


def snapshot_line(paper, abstract=None):
    moments = {"v2": datetime(2020, 1, 1), "v1": paper.submitted}
    record = {
        "id": paper.id,
        "categories": " ".join(paper.categories),
        "abstract": f"  {abstract or abstract_for(paper.id)}\n".replace(" and ", "\nand "),
        "versions": [{"version": v, "created": format_datetime(m)} for v, m in moments.items()],
        "update_date": "2011-11-26",
    }
    return json.dumps(record) + "\n"


def test_a_snapshot_gives_one_sample_however_it_is_packed_or_ordered(whichnewer, tmp_path):
    papers = archive()
    lines = [snapshot_line(paper) for paper in papers]
    lines += [snapshot_line(papers[300]._replace(id="1001.9999"), NOTICE), "\n", '{"id": "cut']
    (tmp_path / "s.json").write_text("".join(lines))
    (tmp_path / "s.json.gz").write_bytes(gzip.compress("".join(lines[-2::-1]).encode()))
    with zipfile.ZipFile(tmp_path / "s.zip", "w") as packed:
        packed.write(tmp_path / "s.json", "arxiv-metadata-oai-snapshot.json")

    output = whichnewer(*FETCH, "plain.parquet", "--snapshot", "s.json")[1]
    corpus, truth = pd.read_parquet("plain.parquet"), {p.id: p for p in papers}
    assert cells(corpus).size().tolist() == [12] * 6
    assert corpus["date"].tolist() == [f"{truth[name].submitted:%F}" for name in corpus["id"]]
    assert corpus["abstract"].tolist() == corpus["id"].map(abstract_for).tolist()
    assert "Withdrawal notices dropped: 1" in output.out
    assert f"row {len(lines)}" in output.err
    for name in ("s.json.gz", "s.zip"):
        whichnewer(*FETCH, "packed.parquet", "--snapshot", name)
        assert pd.read_parquet("packed.parquet").equals(corpus)
    assert "fetch --snapshot" in whichnewer("train", "s.json")[0]


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ("--from 2012 --to 2010", "must be in order"),
        ("--categories cs.XX", "no category 'cs.xx'"),
        ("--snapshot nowhere.json", "no file nowhere.json"),
        ("--snapshot other.json", "no JSON records"),
        ("--snapshot cut.json.gz", "cut short"),
        ("", "WHICHNEWER_OFFLINE"),
    ],
)
def test_a_bad_request_is_named(whichnewer, home, tmp_path, options, message):
    (tmp_path / "other.json").write_text('{"text": "Invented."}\n')
    whole = gzip.compress("".join(map(snapshot_line, archive())).encode())
    (tmp_path / "cut.json.gz").write_bytes(whole[:-500])
    assert message in whichnewer("fetch", "--per-cell", 2, "-o", "c.parquet", *options.split())[0]
    assert not (tmp_path / "c.parquet").exists()


def test_a_paper_under_an_alias_is_kept(whichnewer, api):
    listings = [["math.IT", "cs.IT"], ["cs.IT", "math.IT"], ["math.MP", "math-ph"]]
    api.papers = [Paper(f"1001.000{n}", datetime(2010, 1, 9), c, 1) for n, c in enumerate(listings)]
    first = {"version": "v1", "created": "Sat, 9 Jan 2010 00:00:00 GMT"}
    records = [
        {
            "id": p.id,
            "categories": " ".join(p.categories),
            "abstract": "Invented.",
            "versions": [first],
        }
        for p in api.papers
    ]
    Path("snapshot.json").write_text("\n".join(map(json.dumps, records)))
    fetch = "fetch --per-cell 5 --from 2010 --to 2010 --categories math.IT,math-ph -o c.csv".split()
    for more in ([], ["--snapshot", "snapshot.json"]):
        assert whichnewer(*fetch, *more)[0] == 0
        assert pd.read_csv("c.csv")["categories"].tolist() == ["cs.IT", "cs.IT", "math-ph"]
