"""The text box's model in the browser gives what the engine gives. All texts are invented."""

from base64 import b64encode

import ftfy.bad_codecs  # noqa: F401 (it adds the codec that reads every byte, as browsers do)
import numpy as np
import pytest

import engine
from engine.config import PROJECT
from engine.corpus import pasted
from engine.daters.ngram import portable
from engine.evaluation.pairs import Pairs
from engine.views import tint
from engine.views.dating import box
from engine.views.dating.model import browser_model

from .. import invented
from ..engine.dating.test_documents import LETTERS, SMALL_TALK, letter, train
from .in_node import in_node
from .typed_texts import typed_texts

READ = """
const [{ reader }, { rangeOf }, { fromBase64 }] = await Promise.all(
  ["dating/model.js", "dating/range.js", "files.js"].map(web));
const read = reader(given.box.model, await fromBase64(given.weights));
return given.texts.map(read).map((reading) => {
  const { low, high } = rangeOf(given.box, reading);
  return { ...reading, low, high };
});"""
ONLY_IN_PYTHON = "the second copy of each formula"


def in_the_browser(made, texts):
    return in_node(READ, box=made.box, weights=b64encode(made.model.weights), texts=texts)


def assert_equal_to_python(made, texts, with_amounts=True):
    texts = [text for text in texts if ONLY_IN_PYTHON not in pasted.bare(text).left_out]
    found, wanted = in_the_browser(made, texts), made.model.read(texts)
    unlike = [(t, a["words"], b.words) for t, a, b in zip(texts, found, wanted, strict=True)]
    assert [each for each in unlike if each[1] != each[2]] == []
    close = {"abs": made.model.run.scale.min_gap / 10_000}
    guesses = np.array([reading.guess for reading in wanted])
    assert [each["guess"] for each in found] == pytest.approx(guesses, **close)
    if with_amounts:
        amounts = np.concatenate([reading.amounts for reading in wanted])
        assert np.abs(np.concatenate([e["amounts"] for e in found]) - amounts).max() < close["abs"]
    assert [each["unseen"] for each in found] == pytest.approx([each.unseen for each in wanted])
    ends = made.model.interval(guesses, [" ".join(each.words) for each in wanted])
    assert ends_of(found) == pytest.approx(np.column_stack(ends), nan_ok=True, **close)
    return len(texts)


def ends_of(readings):
    """An open side comes from the browser as null, which becomes NaN."""
    return np.array([[each["low"], each["high"]] for each in readings], float)


@pytest.fixture(scope="module")
def papers(shipped):
    return box.offer(shipped)


@pytest.fixture(scope="module")
def passages(speeches):
    return box.offer(speeches)


def test_the_papers_model_is_equal_on_thousands_of_texts(papers):
    assert assert_equal_to_python(papers, typed_texts(2500)) > 2000


def test_a_page_s_source_and_garbled_accents_are_read_as_the_clean_text(papers):
    clean = "Schrödinger’s café sells “naïve” pies & tarts — at 5 € each 🙂. We bake them."
    pasted_forms = [
        clean.encode().decode("latin-1"),
        clean.encode().decode("sloppy-windows-1252"),
        clean.encode().decode("sloppy-windows-1252").encode().decode("sloppy-windows-1252"),
        "<p class='a'>" + clean.replace("pies", "<b>pies</b>").replace("&", "&amp;") + "</p>",
        clean.replace("’", "&#8217;").replace("ö", "&ouml;").replace("é", "&#xE9;"),
        f"<jats:p>{clean.replace('—', '&#151;')}</jats:p>",
    ]
    assert_equal_to_python(papers, pasted_forms)
    wanted, *found = in_the_browser(papers, [clean, *pasted_forms])
    assert found == [wanted] * len(pasted_forms)


def test_the_papers_model_is_small_and_states_its_own_accuracy(papers, shipped):
    tune, test = map(papers.model.held_out, ("tune", "test"))
    assert len(papers.model.weights) <= 1_900_000
    assert Pairs.of(tune, 2).accuracy(tune["guess"]) >= 0.765
    assert f"{Pairs.of(test, 2).accuracy(test['guess']):.1%} of" in papers.box.words["about"]
    assert "Word curves, cut to" in papers.box.words["about"]
    assert not papers.model.is_the_blend
    assert papers.model.spread != shipped.spread


def test_the_speeches_run_their_own_blend(passages, speeches):
    made, text = passages, "The railway has been carried across the territory."
    assert_equal_to_python(made, typed_texts(200, seed=1))
    (found,), wanted = in_the_browser(made, [text]), speeches.date([text]).iloc[0]
    assert [found[end] for end in ("guess", "low", "high")] == pytest.approx(
        wanted[["blend", "low", "high"]].tolist(), abs=0.001
    )


def test_the_box_opens_a_side_where_the_table_does(tmp_path):
    run = train(LETTERS, tmp_path / "run")
    years = np.repeat([1835, 1880, 1960], 40)
    texts = [letter(year, seed, 2).removeprefix(SMALL_TALK) for seed, year in enumerate(years)]
    found = ends_of(in_the_browser(box.offer(run), texts))
    assert found == pytest.approx(run.date(texts)[["low", "high"]], nan_ok=True, abs=0.01)
    is_open = np.isnan(found)
    assert is_open[years == 1960, 1].mean() >= 0.8
    assert is_open[years == 1880].any(axis=1).mean() <= 0.15


def test_the_papers_box_leaves_the_newest_text_open_and_a_rating_never(papers, rating_run):
    newest = "We probe how large language models (LLMs) bake invented pies, as LLM agents do."
    ((low, high),) = ends_of(in_the_browser(papers, [newest]))
    assert 2015 < low < 2026 and np.isnan(high)
    assert box.offer(rating_run).box.sides is None


def test_a_rating_stays_on_its_scale(rating_run):
    made, latest = box.offer(rating_run), " ".join(invented.ERAS[-1])
    assert_equal_to_python(made, [latest, *typed_texts(200, seed=2)])
    assert 4.9 < in_the_browser(made, [latest])[0]["guess"] <= 5
    assert "year" not in " ".join(made.box.words.values())


def test_years_are_blanked_and_fits_on_folds_are_averaged(tmp_path):
    table = invented.papers(200)
    table["abstract"] = "In " + table["date"].str[:4] + ", " + table["abstract"]
    method = engine.Method(ensemble="folds", members=2)
    run = engine.train(table, tmp_path / "run", ["tfidf", "classes"], method=method, warn=len)
    made = box.offer(run.with_blend({"tfidf": 1, "classes": 1}))
    assert made.box.model.years and len(made.box.model.fits) == 4
    assert_equal_to_python(made, typed_texts(600, seed=3), with_amounts=False)


@pytest.mark.parametrize("name", ["run-1", "run-3", "run-4-passages", "run-5"])
def test_a_stored_run_has_the_box(name):
    made = box.offer(engine.load_run(PROJECT / "tests" / "stored" / name))
    assert_equal_to_python(made, [example.text for example in made.box.examples] + typed_texts(30))


def test_a_run_without_weights_has_no_box():
    assert box.site_page(engine.load_run(PROJECT / "tests" / "stored" / "run-4-imported")) is None


def test_training_measures_the_very_model_that_is_cut_later(tmp_path, monkeypatch):
    monkeypatch.setattr(portable, "MOST_BYTES", 1500)
    table = invented.papers(200)
    model = browser_model(run := engine.train(table, tmp_path / "run", recipe="quick"))
    assert model.is_cut and len(model.weights) <= 1500
    texts = [run.texts[each] for each in run.predictions["id"]]
    assert [each.guess for each in model.read(texts)] == pytest.approx(model.guesses, abs=0.001)


def test_the_box_doubts_a_short_text_and_one_in_unknown_words(papers):
    texts = ["A pie.", "Это выдуманный доклад о пирогах.", "🙂", papers.box.examples[0].text]
    doubts = [each["doubt"] for each in in_the_browser(papers, texts)]
    assert doubts == ["short", "unknown", "unknown", None]


def test_a_reading_names_the_limit_that_cut_it(papers):
    texts = ["We bake. We eat.", "We bake. We eat. We rest.", "pie " * 1001]
    limits = [each["cut_at"] for each in in_the_browser(papers, texts)]
    assert limits == [None, "sentences", "characters"]


def test_each_original_is_real_and_can_be_forged(passages, speeches):
    made = passages
    forge, late = made.box.forge, made.box.examples[0]
    cards = speeches.source.look_up(made.shown).texts.values()
    for each in forge.originals:
        (card,) = (card for card in cards if card.startswith(each.text))
        assert ("the start of" in each.about) == (card != each.text)
    assert len(forge.originals[0].text.split()) < 35
    assert max(each.reading.guess for each in forge.originals) < forge.goal - 20
    newest = "Tonight we're going to help every family get online with new jobs, folks."
    assert in_the_browser(made, [newest])[0]["guess"] > forge.goal
    assert late.reading.guess == pytest.approx(in_the_browser(made, [late.text])[0]["guess"])


def test_a_word_is_tinted_as_on_a_card(speeches):
    amounts = [-40, -3.3, 0.2, 7, 15, 90]
    body = 'const { tint } = await web("dating/field.js"); return given.a.map((a) => tint(a, 20));'
    for amount, style in zip(amounts, in_node(body, a=amounts), strict=True):
        hue = "newer" if amount > 0 else "older"
        assert f"var(--{hue}) {abs(tint.strength(amount, speeches.scale))}%" in style
