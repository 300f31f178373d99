"""Links to the twisted decks outlast new weights."""

import pytest

import engine
from engine.quiz import themes
from engine.views.game.dealer import Dealer

from ... import invented


def test_a_retrained_run_keeps_its_earlier_pairs_and_offers_new_ones(tmp_path):
    invented.papers(300).drop(columns="categories").to_csv(tmp_path / "texts.csv", index=False)

    def trained(*daters):
        return engine.train(tmp_path / "texts.csv", tmp_path / "run", list(daters))

    link = {"seed": "1", "deck": "split"}
    before = Dealer(trained("tfidf", "curves")).game("pairs", link)
    run = trained("tfidf")  # one dater cannot disagree with itself
    after = Dealer(run).game("pairs", link)
    assert after.check == before.check
    assert after.about == "An earlier model's parts disagreed"
    assert themes.offered(run) == ["all", "fooled-v2", "split-v2"]
    with pytest.raises(engine.WhichNewerError, match="too few such pairs"):
        Dealer(run).game("pairs", {"deck": "split"})
    assert themes.themes(trained("tfidf")) == themes.themes(run)
