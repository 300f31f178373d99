"""Each sentence of our story stands only where it is true, and its numbers are the run's."""

import re

import numpy as np
import pandas as pd
import pytest

import engine
from engine import config
from engine.training.pseudo_labels.filtering import Filter
from engine.views.figures.live import texts_in
from engine.views.figures.waterfall import word_steps
from engine.views.markdown import Findings

from .story_reading import plates, prose, story_of

GOOD = ["shipped", "speeches", "number_run"]
RUNS = [*GOOD, "shuffled_run", "smallest_run", "rating_run", "imported"]
ALL = "try words reading order blend teacher limits".split()
NEEDS_SKILL = [
    "Words give something away",
    "The model gets",
    "can still be in the right order",
    "plays safe",
    "The formula holds",
    "get most pairs right",
    "You may wonder why σ",
    "counting alone gets",
    "It works on our own models",
    "can make up labels",
    "The band is not centred",
    "takes any short cut",
]
OF_THE_PAPERS = [
    "catches some things",
    "Fine-tuning",
    "back in front",
    "which learns no weights",
    "How a weak model lifts",
    "wrong in other places",
    "second task",
]
OF_THE_SPEECHES = ["little to gain here"]
LACKS_SKILL = ["trust none of its guesses", "cannot tell this model's σ", "told from luck"]


@pytest.fixture(scope="module")
def imported():
    return engine.load_run(config.PROJECT / "tests/stored/run-4-imported")


@pytest.fixture
def run(request):
    return request.getfixturevalue(request.param)


def on(*runs):
    return pytest.mark.parametrize("run", runs, indirect=True)


def pairs_of(run):
    """All test pairs, listed: which count, and their gaps."""
    test = run.held_out("test")
    truth, groups = test["target"].to_numpy(), pd.factorize(test["group"])[0]
    gaps = truth[:, None] - truth
    return (gaps > run.scale.min_gap - 1e-7) & (groups[:, None] != groups), gaps


def accuracy(guesses, counted):
    guesses = np.asarray(guesses)
    return np.sign(guesses[:, None] - guesses)[counted].mean() / 2 + 0.5


@pytest.mark.parametrize(
    ("run", "left_out"),
    [
        ("shipped", []),
        ("speeches", ["reading"]),
        ("number_run", ["reading"]),
        ("shuffled_run", ["reading", "teacher"]),
    ],
    indirect=["run"],
)
def test_a_chapter_that_the_run_cannot_support_gives_way(run, left_out):
    story = story_of(run)
    assert [c.anchor for c in story.chapters[1:]] == [a for a in ALL if a not in left_out]
    assert story.left_out == left_out


def test_each_claim_stands_where_it_is_borne_out(shipped, speeches, shuffled_run):
    claims = NEEDS_SKILL + OF_THE_PAPERS + OF_THE_SPEECHES + LACKS_SKILL

    def found(run):
        words = prose(story_of(run))
        return [each for each in claims if each in words]

    assert found(shipped) == NEEDS_SKILL + OF_THE_PAPERS
    assert found(speeches) == NEEDS_SKILL[:-1] + OF_THE_SPEECHES  # they have no categories
    assert found(shuffled_run) == ["which learns no weights", *LACKS_SKILL]


@on(*RUNS)
def test_nothing_is_undefined_or_unfilled(run):
    story = story_of(run)
    words = " ".join([prose(story), *(each.words["alt"] for each in plates(story).values())])
    assert len(words.split()) > 100
    assert re.findall(r"[{}∞]|\b(?:nan|inf|n/a)\b|\b(?:1[789]|20)\d\d\.0\b", words) == []
    assert {text.id for text in texts_in(story)} <= set(run.deck["id"].map(run.source.public_id))


@on("number_run", "rating_run")
def test_a_number_is_no_date(run):
    story = story_of(run)
    said = [words for figure in plates(story).values() for words in figure.words.values()]
    words = " ".join([story.title, prose(story), *said])
    assert run.scale.comparative in story.title
    assert re.findall(r"(?i)\b(?:years?|papers?|newer|older|dates?)\b", words) == []


@on(*GOOD)
def test_the_numbers_in_the_prose_are_those_of_the_test_texts(run):
    words, test, scale = prose(story_of(run)), run.held_out("test"), run.scale
    (counted, gaps), errors = pairs_of(run), (test["blend"] - test["target"]).abs()
    assert f"We kept {len(test):,} test {scale.items} aside" in words
    assert f"The model gets {accuracy(test['blend'], counted):.1%}." in words
    assert f"misses by {scale.amount(errors.mean())} on average" in words
    assert f"one in ten is off by {scale.number(errors.quantile(0.9))} or more" in words
    assert f"average test pair is {scale.amount(gaps[counted].mean())} apart" in words
    assert f"counting alone gets {accuracy(test['tfidf'], counted):.1%}" in words


def test_the_shipped_runs_say_what_their_texts_are(shipped, speeches):
    assert "The texts: Abstracts of arXiv papers" in prose(story_of(shipped))
    assert "State of the Union" in prose(story_of(speeches))


def test_the_gains_of_the_mixes_are_chosen_on_tune_and_measured_on_test(shipped):
    story, test, (counted, _) = story_of(shipped), shipped.held_out("test"), pairs_of(shipped)
    names, gains = {shipped.label(name): name for name in shipped.daters}, []
    for arch in plates(story)["mixes"].drawing.arches[:2]:
        first, second = test[names[arch.first.name]], test[names[arch.second.name]]
        share = arch.chosen / (len(arch.accuracies) - 1)
        scores = [accuracy(first + s * (second - first), counted) for s in (share, 0, 1)]
        gains.append(scores[0] - max(scores[1:]))
        assert arch.gain == pytest.approx(gains[-1], abs=1e-5)
    assert [arch.second.name for arch in plates(story)["mixes"].drawing.arches] == [
        "Lookalikes",
        "Encoder",
        "TF-IDF",
    ]
    assert f"Yet mixing it in gains {100 * gains[0]:.1f} points" in prose(story)


def test_lookalikes_figure_shows_the_models_own_guesses_and_shared_phrases(shipped):
    searches, deck = (
        plates(story_of(shipped))["lookalikes"].drawing.searches,
        shipped.deck.set_index("id"),
    )
    leads = []
    for search in searches:
        card, text = deck.loc[search.text.id], " ".join(search.text.words)
        assert search.guesses[:2] == pytest.approx([card["lookalikes"], card["curves"]], abs=0.01)
        assert all(phrase in text for each in search.found for phrase in each.phrases)
        assert any(search.marks)
        looked_up, other = (abs(guess - card["target"]) for guess in search.guesses[:2])
        leads.append(looked_up < other)
    assert leads == [True, True, False]


@on(*GOOD, "shuffled_run")
def test_the_steps_lead_from_the_average_to_the_models_own_guess(run):
    waterfall, dater = plates(story_of(run))["waterfall"].drawing, run.dater("tfidf")
    assert waterfall.average == pytest.approx(run.average, abs=0.01)
    for each in waterfall.sums:
        marks = np.array(each.marks)
        for struck, kept in [(0, marks >= -1), (1, marks != 0), (3, ~np.isin(marks, [0, 1]))]:
            text = " ".join(np.array(each.text.words)[kept])
            (guess,), (steps,) = dater.predict([text]), word_steps(Findings(run), "tfidf", [text])
            assert waterfall.average + steps.sum() == pytest.approx(guess, abs=0.01)
            drawn = [steps[marks[kept] == n].sum() for n in range(len(each.terms))]
            assert each.outcomes[struck] == pytest.approx([*drawn, guess], abs=0.01)


@on(*GOOD)
def test_stretching_changes_the_error_and_no_pair(run):
    cloud, test = plates(story_of(run))["cloud"].drawing, run.held_out("test")
    stretched = test["blend"].mean() + 2 * (test["blend"] - test["blend"].mean())
    assert dict(cloud.stretches)[2] == pytest.approx((stretched - test["target"]).abs().mean())
    assert cloud.accuracy == pytest.approx(accuracy(stretched, pairs_of(run)[0]))


@on(*GOOD)
def test_the_filter_that_is_acted_out_is_the_one_that_trains(run):
    teacher, tune = plates(story_of(run))["teacher"].drawing, run.held_out("tune")
    guesses = np.array([each.guess for each in teacher.found])
    matches = pd.DataFrame({"guess": guesses, "target": teacher.query.truth, "error": np.nan})
    kept = Filter.fit(tune["target"].to_numpy(), tune["blend"].to_numpy()).judge(matches)["kept"]
    assert (abs(guesses - teacher.expected) < teacher.tolerance).tolist() == kept.tolist()


@on(*GOOD, "shuffled_run")
def test_the_luckiest_model_knows_nothing(run):
    tries = np.array(plates(story_of(run))["luck"].drawing.tries)
    chosen, fresh = tries[tries[:, 0].argmax()]
    assert chosen > max(0.6, fresh)
    assert tries.mean(0) == pytest.approx(0.5, abs=0.02)


@on("shipped", "speeches")
def test_a_larger_word_stands_out_more(run):
    """The browser draws the words ever smaller, in their order."""
    counts, totals = run.words.counts, run.words.totals
    terms = [term for term, _ in plates(story_of(run))["drift"].drawing.terms]
    ratios = []
    for era in np.array_split(counts.columns, 7):
        inside, texts = counts.loc[terms, era].sum(axis=1), totals[era].sum()
        elsewhere = (counts.loc[terms].sum(axis=1) - inside) * texts / (totals.sum() - texts)
        damping = 0.004 * texts + 1
        ratios.append((inside + damping) / (elsewhere + damping))
    assert pd.concat(ratios, axis=1).max(axis=1).is_monotonic_decreasing


@on(*GOOD)
def test_the_teacher_is_said_to_play_safe_only_where_its_figure_shows_that(run):
    story, middle = story_of(run), run.held_out("tune")["target"].mean()
    found = plates(story)["teacher"].drawing.found
    safe = [each for each in found if abs(each.guess - middle) < abs(each.text.truth - middle)]
    assert "The teacher plays safe" not in prose(story) or len(safe) >= 4
