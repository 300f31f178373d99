"""The sources of abstracts, against a loopback server."""

import time
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

from engine import WhichNewerError, clean
from engine.sources.arxiv import abstracts
from engine.sources.arxiv import client as arxiv
from engine.sources.arxiv.abstracts import download, look_up

from ...fake_arxiv import feed
from ...invented import abstract_for

IDS = [f"0704.{number:04d}" for number in range(19)] + ["quant-ph/0201999"]
MANY = [f"1501.{number:05d}" for number in range(250)]


def quiet(*news):
    pass


def test_one_request_gets_first_versions_matched_by_id_and_cached_for_good(api):
    found = look_up(IDS).texts
    assert {i: clean(text) for i, text in found.items()} == {i: clean(abstract_for(i)) for i in IDS}
    assert look_up(IDS).texts == found
    assert api.requests == [[f"{paper}v1" for paper in IDS]]


def test_unknown_and_malformed_ids_do_not_spoil_the_rest(api):
    api.texts[IDS[0]] = None
    lookup = look_up([*IDS[:3], "../not an id"])
    assert list(lookup.texts) == IDS[1:3]
    assert lookup.why_missing == "arXiv does not have the paper"


def test_cache_then_corpus_then_arxiv(api, tmp_path, monkeypatch):
    cached = look_up(IDS[:1]).texts[IDS[0]]
    (tmp_path / "a.csv").write_text(f"ID;Abstract\n{IDS[0]};Invented A\n{IDS[1]};Invented B\n")
    monkeypatch.setenv("WHICHNEWER_CORPUS", str(tmp_path))
    found = look_up(IDS[:3]).texts
    assert (found[IDS[0]], found[IDS[1]]) == (cached, "Invented B")
    assert api.requests[1:] == [[f"{IDS[2]}v1"]]


def test_a_missing_corpus_is_named_and_does_not_stop_arxiv(api, monkeypatch):
    monkeypatch.setenv("WHICHNEWER_CORPUS", "nowhere.parquet")
    lookup = look_up(IDS)
    assert len(lookup.texts) == len(IDS)
    assert "no file nowhere.parquet" in lookup.why_missing


def test_offline_asks_for_nothing(api, monkeypatch):
    monkeypatch.setenv("WHICHNEWER_OFFLINE", "1")
    assert "WHICHNEWER_OFFLINE" in look_up(IDS).why_missing
    assert api.requests == []


@pytest.mark.parametrize(
    ("fault", "why"),
    [
        (429, "limiting requests"),
        (406, "limiting requests"),
        (503, "limiting requests"),
        ("Rate exceeded.", "limiting requests"),
        (500, "status 500"),
        ("", "could not be read"),
        (feed([]), "none of the papers"),
        (feed([("https://arxiv.org/api/errors#x", "incorrect id")]), "refused the request"),
        ("stall", "in time"),
        ("trickle", "in time"),
    ],
)
def test_every_failure_is_quick_named_and_not_cached(api, home, monkeypatch, fault, why):
    monkeypatch.setattr(abstracts, "PATIENCE_SECONDS", 1)
    monkeypatch.setattr(arxiv, "SECONDS_AFTER_FAILURE", 60)
    api.faults.append(fault)
    started = time.monotonic()
    lookup = look_up(IDS)
    assert time.monotonic() - started < 2
    assert lookup.texts == {}
    assert why in lookup.why_missing
    assert not (home / "abstracts").exists()


def test_a_closed_port_is_named(api):
    api.shutdown()
    api.server_close()
    assert look_up(IDS).why_missing == "arXiv could not be reached"


def test_after_a_failure_arxiv_is_left_alone_and_nobody_waits(api, monkeypatch):
    monkeypatch.setattr(arxiv, "SECONDS_AFTER_FAILURE", 60)
    api.faults.append(429)
    look_up(IDS)
    started = time.monotonic()
    assert look_up(IDS) == ({}, "arXiv is limiting requests")
    assert time.monotonic() - started < 1
    assert len(api.requests) == 1


def test_six_visitors_at_once_share_two_requests_within_the_limit(api, monkeypatch):
    monkeypatch.setattr(arxiv, "SECONDS_BETWEEN_REQUESTS", 1)
    with ThreadPoolExecutor(6) as pool:
        lookups = list(pool.map(look_up, [MANY[n : n + 20] for n in range(0, 120, 20)]))
    assert [len(lookup.texts) for lookup in lookups] == [20] * 6
    assert len(api.requests) == 2
    assert np.diff(api.times).min() >= 1


def test_a_damaged_note_of_the_next_turn_stops_nothing(api, home):
    home.mkdir()
    (home / "arxiv-next-request").write_text("")
    assert len(look_up(IDS).texts) == len(IDS)


def cached_soon(ids):
    deadline = time.monotonic() + 30
    while len(look_up(ids, online=False).texts) < len(ids) and time.monotonic() < deadline:
        time.sleep(0.02)
    return len(look_up(ids, online=False).texts)


def test_our_own_queue_is_not_blamed_on_arxiv_and_goes_on_by_itself(api, monkeypatch):
    monkeypatch.setattr(arxiv, "SECONDS_BETWEEN_REQUESTS", 1)
    monkeypatch.setattr(abstracts, "PATIENCE_SECONDS", 1.5)
    lookup = look_up(MANY)
    assert "waiting for its turn" in lookup.why_missing
    assert list(lookup.texts) == MANY[: len(lookup.texts)]
    assert cached_soon(MANY) == len(MANY)


def test_after_a_429_the_papers_still_arrive(api, monkeypatch):
    monkeypatch.setattr(arxiv, "SECONDS_AFTER_FAILURE", 0.5)
    api.faults.append(429)
    assert look_up(IDS) == ({}, "arXiv is limiting requests")
    assert cached_soon(IDS) == len(IDS)
    assert np.diff(api.times).min() >= 0.5


def test_a_download_goes_in_batches_and_retries(api):
    api.faults += [429, feed([]), None, ""]
    api.texts[MANY[7]], warnings = None, []
    assert download(MANY, quiet, warnings.append) == [MANY[7]]
    assert warnings[0] == "arXiv is limiting requests; trying again."
    assert [len(ids) for ids in api.requests] == [100, 100, 100, 100, 100, 50]


def test_a_download_that_gives_up_resumes(api):
    api.faults += [None] + [503] * 6
    with pytest.raises(WhichNewerError, match="150 of 250 abstracts to go"):
        download(MANY, quiet, quiet)
    api.requests.clear()
    assert download(MANY, quiet, quiet) == []
    assert [len(ids) for ids in api.requests] == [100, 50]
