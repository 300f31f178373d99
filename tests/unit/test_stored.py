"""What earlier releases stored still opens. tests/stored/ was made from invented papers."""

from pathlib import Path

import pytest

import engine
from engine.corpus.sentences import opening
from engine.quiz.dealing import Settings
from engine.quiz.game import new_game

from .. import invented

RUN_1 = Path(__file__).parents[1] / "stored" / "run-1"


def test_a_run_without_the_optional_files_dates_as_it_did():
    run = engine.load_run(RUN_1)
    test = run.papers("test")
    texts = invented.papers(150).set_index("id").loc[test["id"], "abstract"].map(opening).tolist()
    assert run.date(texts)["tfidf"].to_numpy() == pytest.approx(test["tfidf"], abs=1e-5)
    assert run.date(texts)["encoder"].to_numpy() == pytest.approx(test["encoder"], abs=0.2)
    assert engine.evaluate(run)["models"]["blend"]["accuracy"]["value"] > 0.8
    card = new_game(run, Settings("1")).rounds[0].cards[0]
    assert len(card.shares) == len(card.text.split())
    with pytest.raises(engine.WhichNewerError, match="no index"):
        run.nearest(texts[0])
