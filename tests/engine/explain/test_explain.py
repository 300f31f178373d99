import copy
import random

import numpy as np
import pandas as pd
import pytest

from engine import WhichNewerError, clean
from engine.dating.cautions import cautions
from engine.explain.blend import explain_blend
from engine.explain.counting import count_terms
from engine.explain.term_counts import Words
from engine.explain.terms import terms
from engine.quiz.tex import unbreakable
from engine.quiz.word_game import WordPool
from engine.sources.arxiv import ids as arxiv
from engine.sources.arxiv.fields import field
from engine.sources.arxiv.source import INVENTED
from engine.views.tint import pooled
from engine.views.typesetting import without_tex

from ... import invented


def test_the_ridges_shares_add_up_to_its_guess(shipped):
    ridge, rng = shipped.dater("tfidf"), random.Random(0)
    pieces = [*" ".join(INVENTED.values()).split(), r"$\mathbb{R}^n$", "ΟΔΟΣ", "İ", "a-b", "?", "("]
    for length in [0, 1, 2, *range(3, 80, 2)]:
        text = clean(" ".join(rng.choices(pieces, k=length)))
        shares = ridge.explain(text)
        assert len(shares) == len(text.split())
        assert ridge.intercept_ + shares.sum() == pytest.approx(ridge.predict([text])[0], abs=1e-4)


@pytest.mark.parametrize("name", ["tfidf", "encoder"])
def test_the_telling_words_get_the_credit(tiny_run, name):
    text = "An invented abacus meets the garden and the river. We add a qubit to a pebble."
    shares = dict(zip(text.split(), tiny_run.dater(name).explain(text), strict=True))
    assert (min(shares, key=shares.get), max(shares, key=shares.get)) == ("abacus", "qubit")


def test_leaving_a_word_out(tiny_run):
    encoder = tiny_run.dater("encoder")
    whole, without = encoder.predict(["a robot river", "a river"])
    assert encoder.explain("a robot river")[1] == whole - without
    assert encoder.explain("robot " * 400).shape == (400,)


def test_a_blends_reasons_are_its_daters_weighted(shipped):
    text, run = INVENTED["Graphene"], copy.copy(shipped)
    run.weights = {"tfidf": 1, "curves": 2, "encoder": 1}
    ridge, curves, encoder = (run.dater(name).hints([text])[0] for name in run.weights)
    quick, whole = explain_blend(run, text), explain_blend(run, text, thorough=True)
    assert (quick.share, whole.share) == (0.75, 1)
    assert quick.contributions == pytest.approx(ridge / 4 + curves / 2)
    assert whole.contributions == pytest.approx(quick.contributions + encoder / 4)
    run.weights = {"tfidf": 0, "encoder": 1}
    assert explain_blend(run, text).shares == {"encoder": 1}


def test_the_shipped_index_finds_the_topic(shipped):
    assert len(shipped.dater("lookalikes").facts_) >= 400_000
    assert not set(shipped.dater("lookalikes").facts_["id"]) & set(shipped.predictions["id"])
    for example, archive in {
        "Chatbots": "cs",
        "Graphene": "cond-mat",
        "Maths": "math",
    }.items():
        found = shipped.nearest(INVENTED[example], 20)["category"].str.split(".").str[0]
        assert found.mode().tolist() == [archive]


def test_neighbours_share_a_held_out_papers_archive(shipped):
    def archives(papers):
        return papers["category"].str.split(".").str[0]

    papers = shipped.held_out("tune")[::15]
    same = [
        (archives(shipped.nearest(", ".join(keywords))) == archive).mean()
        for keywords, archive in zip(papers["keywords"], archives(papers), strict=True)
    ]
    by_chance = (
        archives(papers).map(archives(shipped.dater("lookalikes").facts_).value_counts(True)).mean()
    )
    assert np.mean(same) >= 0.45 > 2.5 * by_chance


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (" \n", {"empty"}),
        ("Quantum gravity.", {"short"}),
        ("$$ 12 <> ??", {"short"}),
        (
            "Wir untersuchen die Wirkung von erfundenen Kuchen auf das Wetter in Berlin.",
            {"foreign"},
        ),
        ("Nous étudions une nouvelle classe de gâteaux inventés pour les algèbres.", {"foreign"}),
        ("Мы изучаем выдуманные пироги.", {"foreign"}),
        ("我们研究虚构的蛋糕。", {"foreign"}),
        (
            "Whisk the eggs with sugar, then fold in melted butter and bake until golden.",
            {"unusual"},
        ),
        (INVENTED["Graphene"] + " A third sentence follows.", {"cut"}),
        *((example, set()) for example in INVENTED.values()),
    ],
)
def test_cautions(shipped, text, expected):
    assert cautions(shipped, text).keys() == expected


@pytest.mark.parametrize(
    ("reference", "paper"),
    [
        (" 0704.0001 ", "0704.0001"),
        ("arXiv:2301.01234v2 [cs.CL]", "2301.01234"),
        ("https://arxiv.org/abs/hep-th/9901001v3", "hep-th/9901001"),
        ("arxiv.org/pdf/2301.01234v1.pdf", "2301.01234"),
        ("https://www.arxiv.org/html/2301.01234v1#S1", "2301.01234"),
        ("math.GT/0309136", "math/0309136"),
        ("https://doi.org/10.48550/arXiv.2301.01234", "2301.01234"),
        ("We extend 2301.01234 to pies.", None),
        ("https://example.org/abs/2301.01234", None),
    ],
)
def test_ids_as_people_paste_them(reference, paper):
    assert arxiv.id_in(reference) == paper


def test_terms():
    found = terms(r"Fine-tuned $\cal N α$ of 5 LLMs, we say")
    assert found == {
        "fine tuned",
        "we say",
        *r"fine tuned $ \cal α of llms we say".split(),
        *("n", "n α"),
    }


def test_a_growing_field_does_not_make_its_words_look_new():
    rows = []
    for year, computing in {2001.5: 200, 2020.5: 1800}.items():
        rows += [(year, "cs.AI", "invented robot")] * computing
        rows += [(year, "math.CO", "invented lemma")] * (2000 - computing)
        rows += [(year, "math.CO", "invented lemma qubit")] * 50 * (year > 2010)
    papers = pd.DataFrame(rows, columns=["target", "category", "opening"])
    words = Words(
        count_terms(papers.assign(field=papers["category"].map(field))).assign(push=np.nan)
    )
    early, late = words.curve("robot")["share"]
    assert early == pytest.approx(late, abs=0.002)
    assert words.curve("invented")["share"].tolist() == [1, 1]
    assert words.facts["date"][["robot", "qubit"]].tolist() == pytest.approx(
        [2011, 2020.5], abs=0.03
    )


def test_searching_terms(shipped):
    find = shipped.words.find
    assert [find(q) for q in ("  GRAPHENE", '"Deep-Learning"', r"\mathbb")] == [
        *("graphene", "deep learning", r"\mathbb")
    ]
    with pytest.raises(WhichNewerError, match="Did you mean “graphene”"):
        find("graphenne")
    with pytest.raises(WhichNewerError, match="Try “large language” or “language models”"):
        find("large language models")
    for query in ("", "'", "<>", "2020"):
        with pytest.raises(WhichNewerError, match="needs a word"):
            find(query)


@pytest.mark.parametrize(
    ("term", "spellings"),
    [
        ("ads cft", ["AdS/CFT", "AdS-CFT"]),
        ("c*-algebra", ["C*-algebra", "$C^*$-algebra", "C$^*$-algebra", r"$C^{\ast}$-algebra"]),
        (r"\mathbb{R}", [r"\mathbb{R}", r"$\mathbb R^n$"]),
        ("x-ray", ["x-ray", "X-ray", "$X$-ray"]),
        ("k-means", ["k-means", "$k$-means"]),
        ("covid-19", ["COVID-19"]),
        ("gpt-4", ["GPT-4"]),
        ("3d", ["3D"]),
    ],
)
def test_a_search_is_cut_as_the_texts_are(shipped, term, spellings):
    for spelling in spellings:
        assert term in terms(f"An invented {spelling} pie.")
        assert shipped.words.find(spelling) == term


def test_a_few_heavy_papers_make_no_spike_and_a_real_jump_stays_sharp(shipped):
    higgs, covid = (shipped.words.curve(term).set_index("year") for term in ("higgs", "covid-19"))
    assert higgs["share"][2020] > 2 * higgs["share"][[2019, 2021]].max()
    assert higgs["trend"][2020] < 1.25 * higgs["trend"][[2019, 2021]].max()
    assert covid["trend"][2019] == 0 < covid["low"][2020] <= covid["trend"][2020]


def test_the_strongest_words_are_those_of_the_first_and_last_era(tiny_run):
    oldest, *_, newest = tiny_run.words.strongest("word", 3).index
    assert oldest in invented.ERAS[0]
    assert newest in invented.ERAS[-1]


@pytest.mark.parametrize("seed", range(5))
def test_a_word_game_has_ten_clear_pairs(shipped, seed):
    pairs = WordPool(shipped.words, 2).deal(np.random.default_rng(seed))
    gaps = [abs(np.subtract(*shipped.words.facts["date"][list(pair)])) for pair in pairs]
    assert len({term for pair in pairs for term in pair}) == 20
    assert gaps == sorted(gaps, reverse=True)
    assert gaps[-1] >= 2


def test_formulas_stay_whole_for_tinting():
    text = r"An {\it invented pie} of $a + b$-type\ here and $5 or $10"
    assert unbreakable(text) == [
        *("An", r"{\it invented pie}", "of", r"$a + b$-type\ here", "and", "$5", "or", "$10")
    ]


def test_shares_are_pooled_by_piece():
    assert pooled(["a b", "c"], [1, 2, 4]) == [3, 4]
    assert pooled([], []) == []


def test_tex_as_plain_text():
    assert without_tex(r"An \emph{invented} $x \leq 5%$ & <b> 7\%") == "An invented x ≤ 5% & <b> 7%"
    assert without_tex(r"Broken $\frac$ and $\input{secret}$ too").startswith("Broken ")
