"""What earlier releases stored still opens. tests/stored/ was made from invented papers."""

from pathlib import Path

import pytest

import engine
from engine.corpus.sentences import opening
from engine.explain.blend import explain_blend

from .. import invented
from ..dealt import rounds_of

STORED = Path(__file__).parents[1] / "stored"


@pytest.mark.parametrize("version", [1, 2, 3])
def test_an_earlier_run_dates_as_it_did(version):
    run = engine.load_run(STORED / f"run-{version}")
    assert run.manifest["format_version"] == version
    test = run.held_out("test")
    texts = invented.papers(150).set_index("id").loc[test["id"], "abstract"].map(opening).tolist()
    assert run.date(texts)["tfidf"].to_numpy() == pytest.approx(test["tfidf"], abs=1e-5)
    assert run.date(texts)["encoder"].to_numpy() == pytest.approx(test["encoder"], abs=0.2)
    assert engine.evaluate(run)["models"]["blend"]["accuracy"]["value"] > 0.8
    card = rounds_of(run, "1")[0].cards[0]
    assert len(explain_blend(run, card.text).contributions) == len(card.text.split())


def test_only_later_ones_have_an_index():
    with pytest.raises(engine.WhichNewerError, match="no index"):
        engine.load_run(STORED / "run-1").nearest("An invented robot.")
    assert len(engine.load_run(STORED / "run-2").nearest("An invented robot.")) == 5


def test_a_run_of_format_4_keeps_its_groups_captions_and_rating():
    run = engine.load_run(STORED / "run-4")
    test = run.held_out("test")
    assert (run.manifest["format_version"], list(run.scale.values)) == (4, [1, 2, 3, 4, 5])
    assert run.date(test["id"].map(run.texts))["blend"].tolist() == pytest.approx(test["blend"])
    assert engine.evaluate(run)["groups"] == test["group"].nunique() < len(test)
    assert run.source.cite(test.iloc[0]).caption.startswith("Invented shop")
