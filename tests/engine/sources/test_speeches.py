"""The shipped run on State of the Union addresses."""

import re

import pandas as pd
import pytest

import engine
from engine.corpus.text import fingerprint
from engine.sources.speeches import SpeechesSource, suits_a_classroom

from ...dealt import rounds_of


def test_it_is_small_and_holds_no_sentence(speeches):
    files = [path for path in speeches.folder.rglob("*") if path.is_file()]
    assert sum(path.stat().st_size for path in files) <= 9e6
    for table in (pd.read_parquet(path) for path in files if path.suffix == ".parquet"):
        assert table.select_dtypes("str").map(len).to_numpy().max(initial=0) < 60


def test_every_passage_is_found_again_and_suits_a_classroom(speeches):
    texts = speeches.texts
    assert (
        speeches.predictions["id"]
        .map(texts)
        .map(fingerprint)
        .equals(speeches.predictions["fingerprint"])
    )
    for _, row in speeches.deck.iterrows():
        speaker, year = speeches.source.cite(row).caption.rsplit(", ", 1)
        assert abs(int(year) - row["target"]) < 1.1
        assert speaker.split()[-1] not in texts[row["id"]]
        assert not re.search(r"\b(1[789]|20)\d\d\b|(?i:\bsavage|\bnegro)", texts[row["id"]])


def test_a_game_needs_no_network_and_links_its_source(speeches):
    for played in rounds_of(speeches, "1"):
        assert not played.why_keywords
        assert all(card.citation.link.startswith("https://www.presidency") for card in played.cards)


def test_it_is_split_by_speech_and_says_what_that_flatters(speeches):
    assert speeches.predictions.groupby("group")["split"].nunique().max() == 1
    accuracy = engine.evaluate(speeches)["models"]["blend"]["accuracy"]["value"]
    assert accuracy > 0.89
    unseen, seen = map(int, re.findall(r"(\d+)%", speeches.manifest["notes"][0]))
    assert 100 * accuracy == pytest.approx(seen, abs=3)
    assert unseen < seen


def test_another_release_of_the_texts_is_never_shown_in_their_place(speeches):
    shifted = SpeechesSource(lambda name: speeches.source.read(name).eval("start = start + 1"))
    assert shifted.look_up(speeches.deck["id"][:3].tolist()).texts == {}


@pytest.mark.parametrize(
    ("invented", "suits"),
    [
        ("The harvest was good, and 2 bridges are built.", True),
        ("The Quill administration built bridges.", False),
        ("Since 1812 the harvest was good.", False),
        ("We have 10 ships, 20 forts and $30,000.", False),
        ("They were called Savages.", False),
        ("The harvest was good. [Applause]", False),
    ],
)
def test_what_suits_a_classroom(invented, suits):
    assert suits_a_classroom(invented, "An Invented Quill") is suits


def test_a_users_caption_and_link_outrank_the_sources(speeches, shipped):
    own = {"caption": "An invented title", "link": "https://example.org/a"}
    for run in (speeches, shipped):
        source = type(run.source)(run.source.read)  # as in a run that was given captions
        assert source.cite(run.deck.assign(**own).iloc[0]) == tuple(own.values())


def test_its_intervals_hold_in_every_fifth_and_whole_speeches_are_dated_closely(speeches):
    results = engine.evaluate(speeches)
    whole, *fifths = (part["coverage"] for part in results["uncertainty"]["coverage"].values())
    assert 0.77 <= whole <= 0.85
    assert min(fifths) >= 0.7
    documents = results["documents"]
    assert documents["mae"]["document"]["value"] < documents["mae"]["line"]["value"] < 8
    assert documents["coverage"]["low"] < 0.8 < documents["coverage"]["high"]
