"""The dater that asks the most similar texts. All texts here are invented."""

import numpy as np
import pandas as pd
import pytest

import engine
from engine.corpus.labelled import read_corpus
from engine.daters.base import Job
from engine.daters.lookalikes.dater import LookalikesDater
from engine.daters.lookalikes.postings import Postings
from engine.training.calibrating import weights_of

WORDS = [f"{a}{b}{c}" for a in "bdfgklmnp" for b in "aeiou" for c in "rstvz"]


def made_up(count, seed, length=12):
    rng = np.random.default_rng(seed)
    chances = 1 / np.arange(1, len(WORDS) + 1)
    return [" ".join(rng.choice(WORDS, length, p=chances / chances.sum())) for _ in range(count)]


@pytest.fixture(scope="module")
def dater():
    return LookalikesDater(count=20).fit(made_up(400, 0), np.linspace(1900, 2000, 400))


@pytest.mark.parametrize("seed", range(20))
def test_packed_lists_come_back_whole(seed, tmp_path):
    rng = np.random.default_rng(seed)
    largest = int(rng.choice([3, 200, 20_000, 3_000_000, 2**31 - 1]))
    lists = [np.unique(rng.integers(0, largest, rng.integers(1, 60))) for _ in range(30)]
    keys = np.sort(rng.choice(2**32, 30, replace=False)).astype(np.uint32)
    lengths = np.array([len(each) for each in lists])
    Postings.pack(keys, lengths, np.concatenate(lists).astype(np.int32)).save(tmp_path)
    postings, asked = Postings.load(tmp_path), rng.permutation(30)[: seed + 1]
    known, places = postings.find(np.append(keys[asked], keys[0] + 1))
    assert (known.tolist(), places.tolist()) == (list(range(len(asked))), asked.tolist())
    found_lengths, found = postings.unpack(places)
    assert found_lengths.tolist() == lengths[asked].tolist()
    assert found.tolist() == np.concatenate([lists[n] for n in asked]).tolist()


def test_a_rare_word_outweighs_common_ones():
    texts = [*made_up(50, 0), "bar bas zeppelin", "bar bas bat bav baz"]
    dater = LookalikesDater().fit(texts, [*[1950] * 50, 1910, 1990])
    nearest = dater.nearest("Bar bas, and two Zeppelins.", 1).iloc[0]
    assert (nearest["id"], nearest["target"], nearest["spans"][0]) == ("50", 1910, (4, 5))
    assert dater.predict(["zeppelin"]) == pytest.approx(1910)


def test_a_guess_is_its_lookalikes_mean_and_its_words_sum(dater):
    texts = made_up(60, 1)
    for text, guess in zip(texts, dater.predict(texts), strict=True):
        nearest = dater.nearest(text, 25)
        assert nearest["similarity"].is_monotonic_decreasing
        assert nearest["share"] @ nearest["target"] == pytest.approx(guess)
        assert dater.average_ + dater.explain(text).sum() == pytest.approx(guess)
        assert dater.predict([text])[0] == guess


@pytest.mark.parametrize("count", [1, 2, 5, 24])
def test_a_few_matches_are_the_first_of_all_matches(dater, count):
    texts = [*made_up(40, count, length=2), *made_up(40, count)]
    few, every = dater.index_.search(texts, count), dater.index_.search(texts, 400)
    for best, ranked in zip(few, every, strict=True):
        assert best.numbers.tolist() == ranked.numbers[:count].tolist()


def test_a_text_that_shares_nothing_gets_the_average(dater):
    assert dater.predict(["", "?", "zeppelin"]) == pytest.approx(1950)
    assert dater.nearest("zeppelin", 3).empty
    assert dater.explain("a zeppelin").tolist() == [0, 0]
    assert LookalikesDater().fit(["?", "!"], [1, 3]).predict(["bar"]) == pytest.approx(2)


def test_it_saves_no_text_and_loads_the_same(dater, tmp_path):
    dater.save(tmp_path)
    texts = made_up(30, 2)
    assert LookalikesDater.load(tmp_path).predict(texts).tolist() == dater.predict(texts).tolist()
    assert list(pd.read_parquet(tmp_path / "texts.parquet")) == ["id"]
    assert all(np.load(path).dtype == np.uint8 for path in tmp_path.glob("*.npy"))


@pytest.mark.parametrize("byte", [0, 255])
def test_a_damaged_index_is_named(dater, tmp_path, byte):
    dater.save(tmp_path)
    np.save(tmp_path / "lists.npy", np.full_like(np.load(tmp_path / "lists.npy"), byte))
    with pytest.raises(engine.WhichNewerError, match="damaged"):
        LookalikesDater.load(tmp_path).predict(made_up(5, 3))


def test_light_and_pseudo_labelled_texts_stay_out():
    texts, job = ["old quill", "old lamp", "old quill pen", "old quill"], Job(guessed=1)
    dater = LookalikesDater(sample=2).fit(texts, [1, 2, 3, 4], [1, 3, 2, 9], job=job)
    assert sorted(dater.nearest("old quill", 9)["id"]) == ["1", "2"]


def test_a_training_text_is_its_own_nearest(tiny_run, corpus):
    train = read_corpus(corpus).query("split == 'train'")
    assert set(tiny_run.dater("lookalikes").facts_["id"]) == set(train["id"])
    for _, row in train.head(10).iterrows():
        assert row["id"] in tiny_run.nearest(row["abstract"], 3)["id"].tolist()


def test_a_card_has_its_lookalikes_without_the_index(corpus, tmp_path):
    run = engine.train(corpus, tmp_path / "run", ["tfidf", "lookalikes"])
    openings = read_corpus(corpus).set_index("id")["opening"][run.deck["id"]]
    (run.folder / "lookalikes" / "lists.npy").unlink()
    for text in openings.head(10):
        found = run.card_lookalikes.of(text)
        assert len(found) == 3
        assert found[0].share >= found[1].share >= found[2].share > 0
        assert all(phrase in text for each in found for phrase in each.phrases)
    assert run.card_lookalikes.of("An invented text that is on no card.") == []


def test_a_dater_that_harms_the_mean_loses_its_equal_share():
    rng = np.random.default_rng(0)
    tune = pd.DataFrame({"target": rng.uniform(0, 30, 1500), "group": range(1500)})
    for name, noise in {"one": 6, "two": 6, "like": 6, "weak": 13}.items():
        tune[name] = tune["target"] + rng.normal(0, noise, 1500)
    assert weights_of(["one", "two", "like"], tune, 2, False)["like"] == pytest.approx(1 / 3)
    assert weights_of(["one", "two", "weak"], tune, 2, False)["weak"] < 0.25
