"""The readable deck, what is on offer, and how the deck's TeX is shown."""

import html
import os
import re
from dataclasses import replace

import pytest

from engine.quiz import themes
from engine.quiz.cards import openings
from engine.quiz.choices import another, can_deal, offers
from engine.quiz.dealing import Settings, deal
from engine.quiz.ease import EASE, ease, ease_table
from engine.quiz.guessing import deal_guesses
from engine.quiz.tex import mended, unbreakable, without_keys
from engine.views.typesetting import as_html

CORPUS = os.environ.get("WHICHNEWER_CORPUS")  # read before the tests are sealed off from it
with_the_corpus = pytest.mark.skipif(not CORPUS, reason="WHICHNEWER_CORPUS has the real abstracts")


def shown(text):
    markup = " ".join(map(as_html, unbreakable(mended(without_keys(text)))))
    return " ".join(html.unescape(re.sub("<.*?>", "", markup)).replace("\u2060", "").split())


def test_everyday_words_little_maths_and_few_letters_are_easy():
    everyday, text = {"invented", "pie", "price", "rise"}, "The invented pie prices rise."
    harder = [text.replace("pie", "sheaf"), text + " $x$", text + r" x_i^2", text + " a" * 200]
    assert all(ease(each, everyday) < ease(text, everyday) for each in harder)


def test_the_plain_deck_is_the_easiest_fifth(shipped):
    inside = themes.members(shipped, "plain")
    scores = shipped.source.read(EASE).set_index("id")["ease"][shipped.deck["id"]]
    sample = themes.members(shipped, "all")
    assert inside.sum() == sample.sum() / 5
    assert scores[inside].min() >= scores[sample & ~inside].max()
    for seed in "abc":
        settings = Settings(seed, deck="plain")
        dealt = deal(shipped, settings, settings.generator())
        assert all(inside[left] and inside[right] for left, right, _ in dealt)
        ids = shipped.deck["id"][deal_guesses(shipped, settings)]
        assert len(set(ids) & set(scores.index[inside])) == 8


def test_the_days_guesses_do_not_give_away_its_pairs(speeches):
    for settings in map(Settings, "abcde"):
        first_pair = speeches.deck["id"][
            list(deal(speeches, settings, settings.generator())[0][:2])
        ]
        assert speeches.deck["id"][deal_guesses(speeches, settings)[0]] not in set(first_pair)


def test_guesses_are_of_different_speeches(speeches):
    groups = speeches.deck.set_index("id")["group"]
    for seed in range(10):
        ids = speeches.deck["id"][deal_guesses(speeches, Settings(str(seed)))]
        assert groups[ids].nunique() == 8


def test_only_what_can_be_dealt_is_offered(shipped):
    settings = another(shipped, Settings("", "easy", deck="fooled"))
    fields = offers(shipped, settings)["field"]
    assert set(fields.values()) == {True, False}
    assert fields == {name: can_deal(shipped, replace(settings, field=name)) for name in fields}


@pytest.mark.parametrize(
    ("typed", "expected"),
    [
        (r"U_{q,p}(\widehat{sl}_2)-modules", "Uq,p(sl\u03022)-modules"),
        (r"for n\geq 1, X &sube; S", "for n≥ 1, X ⊆ S"),
        (r"used: \bee x_m=a \eee where", "used: xm=a where"),
        (r"own $\pie^2$ and $\goth g$ and \dot M", "own pie2 and 𝔤 and dot M"),
        ("stray} braces {here", "stray braces here"),
        (r"of [CCF02], \cite{sun19} and [Ab99, Cd01]", "of [ref], [ref] and [ref]"),
        (r"but [10], \cite{pie}, $a[x10]$ and [Fe/H]", "but [10], [pie], a[x10] and [Fe/H]"),
        ("$100 billion, my_file, R&D; fine", "$100 billion, my_file, R&D; fine"),
    ],
)
def test_tex_as_authors_type_it(typed, expected):
    assert shown(typed) == expected
    assert len(mended(typed).split()) == len(typed.split())


def test_a_formula_brings_no_markup_of_its_own():
    markup = as_html(r"$\text{<img src=x>} \href{javascript:x}{a} \style{color:red}{b}$ <b>")
    assert "<math" in markup
    assert set(re.findall(r"<(\w+)", markup)) <= {"math", "mrow", "mtext", "mi", "mo", "mspace"}
    assert not re.search("href=|style=", markup)


@pytest.fixture
def deck_texts(shipped, monkeypatch):
    monkeypatch.setenv("WHICHNEWER_CORPUS", CORPUS)
    return openings(shipped, shipped.deck["id"].tolist(), online=False)[0]


@with_the_corpus
def test_no_card_of_the_deck_shows_tex_an_entity_or_a_key(deck_texts):
    stray_dollar = r"(?<!\bUS)\$(?!\d)"  # "$5" and "US$" are money
    raw = re.compile(stray_dollar + r"|\\|[_^]\{|\w_\w\b|&#?\w+;|\[[A-Za-z+]{2,}\d\d[a-z]?\]")
    assert [found[0] for text in deck_texts if (found := raw.search(shown(text)))] == []
    assert all(len(mended(text).split()) == len(text.split()) for text in deck_texts)


@with_the_corpus
def test_the_stored_ease_is_that_of_the_texts(shipped, deck_texts):
    computed = ease_table(shipped.deck["id"], deck_texts)
    assert computed.to_dict("list") == shipped.source.read(EASE).to_dict("list")
