"""Cards from every document, and a game from only a few. All texts are invented."""

import numpy as np
import pytest

import engine
from engine.quiz.dealing import Settings, deal
from engine.quiz.opponents import novices
from engine.run.folders import WORD_PARTS
from engine.storage import silent

from ... import saved_as

YEARS = range(1800, 1900, 4)


def letters(folder, years, words=lambda year: ""):
    for year in years:
        parts = [
            part.replace("keeper", f"{words(year)} keeper")
            for part in saved_as.paragraphs(year, 12)
        ]
        saved_as.save(folder / f"{year}.txt", parts)
    return folder


def test_every_document_gives_cards_that_their_guesser_has_not_read(tmp_path):
    def name(year):
        return "zq" + "".join(chr(97 + int(digit)) for digit in str(year))

    # Each letter is full of a word of its own, and is filed under a year that its style belies.
    folder = letters(tmp_path / "in", YEARS, name)
    wrong = dict(zip(YEARS, np.random.default_rng(0).permutation(YEARS), strict=True))
    for year, filed in wrong.items():
        (folder / f"{year}.txt").rename(folder / f"filed {filed}.txt")
    run = engine.train(folder, tmp_path / "run", warn=silent)
    assert run.deck["group"].nunique() == len(YEARS)
    learnt = run.deck[run.deck["split"] == "train"].set_index("id")
    texts = run.source.look_up(learnt.index).texts
    by_heart = run.date([texts[card] for card in learnt.index])["tfidf"].to_numpy()
    beginner = novices(run)[0].guesses
    assert np.corrcoef(by_heart, learnt["target"])[0, 1] > 0.9
    for honest in (learnt["tfidf"], learnt["curves"], beginner[learnt.index]):
        assert np.corrcoef(honest, learnt["target"])[0, 1] < 0.4
    assert set(run.deck["id"]) <= set(beginner.index)
    parts = run.source.read(WORD_PARTS).set_index("id").loc[learnt.index]
    assert parts["tfidf"].map(sum).tolist() == pytest.approx(learnt["tfidf"].tolist(), abs=0.1)
    assert set(run.unread_cards["split"]) == {"tune", "test"}

    run = engine.train(folder, tmp_path / "run", test_cards=True, warn=silent)
    assert set(run.deck["split"]) == {"test"}


@pytest.mark.parametrize("count", [4, 8])
def test_a_few_documents_make_a_game_with_no_model(whichnewer, tmp_path, count):
    code, output = whichnewer("train", letters(tmp_path / "in", YEARS[::3][:count]), "-o", "run")
    run = engine.load_run("run")
    assert (code, run.has_model, run.deck["group"].nunique()) == (0, False, count)
    assert "a game, but no model" in " ".join(output.err.split())
    assert len(deal(run, Settings("1"), np.random.default_rng(0))) == 10


@pytest.mark.parametrize(
    "command",
    ["evaluate", "date in -o a.csv", "story -o a.html", "export -o a.html", "tune -o a.json"],
)
def test_a_run_with_no_model_makes_no_claim(whichnewer, tmp_path, command):
    engine.train(letters(tmp_path / "in", YEARS[:5]), "run", warn=silent)
    assert "too few" in whichnewer(*command.split(), "--run", "run")[0]
