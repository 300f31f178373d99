"""What programs and links rely on. The guesses change only when new weights are shipped."""

import json
from pathlib import Path

import pandas as pd
import pytest

import engine
from engine.quiz.dealing import Settings, deal

from .keys import key_paths


def pinned(name):
    return json.loads(Path(__file__).with_name(f"{name}.json").read_bytes())


def test_the_shipped_weights_give_the_same_years(shipped):
    expected = pd.DataFrame(pinned("guesses"))
    found = shipped.date(expected.pop("invented").tolist())
    assert list(found) == list(expected)
    for name in ("tfidf", "curves", "lookalikes"):
        assert found[name].tolist() == pytest.approx(expected[name].tolist(), abs=0.002)
    # The encoder's int8 arithmetic rounds a little differently from processor to processor.
    assert found.to_numpy() == pytest.approx(expected.to_numpy(), abs=0.3)


@pytest.mark.parametrize("game", pinned("games"), ids=lambda game: str(game["link"]))
def test_a_link_deals_the_same_pairs(shipped, game):
    settings, ids = Settings(**game["link"]), shipped.deck["id"]
    dealt = deal(shipped, settings, settings.generator())
    assert [f"{ids[left]} {ids[right]}" for left, right, _ in dealt] == game["pairs"]


def test_evaluate_keeps_its_keys(whichnewer):
    _, output = whichnewer("evaluate", "--json")
    assert set(pinned("evaluate")) - key_paths(json.loads(output.out)) == set()


def test_the_library_keeps_its_names():
    names = "Method Run Target WhichNewerError clean evaluate load_run opening train".split()
    assert set(names) <= set(engine.__all__)
    assert all(callable(getattr(engine, name)) for name in engine.__all__)
