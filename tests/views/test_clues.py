"""A clue's sentence is true of the texts that were counted."""

import re

import pytest

from engine.views.game.clues import Clues
from engine.views.game.dealer import Dealer


def clues_in(run, games=3):
    dealer = Dealer(run)
    rounds = [each for n in range(games) for each in dealer.game("pairs", {"seed": str(n)}).rounds]
    return [(card, clue) for each in rounds for card in each.cards for clue in card.clues]


def test_a_clue_is_a_phrase_of_its_card_and_is_as_much_commoner_as_it_says(speeches):
    found, words = clues_in(speeches), speeches.words
    assert len(found) > 100
    assert {clue.slope for _, clue in found} == {-1, 0, 1}
    for card, clue in found:
        assert clue.phrase in " ".join(card.words[place] for place in clue.places)
        starts = words.totals.index * words.step
        inside = (clue.start <= starts) & (starts < clue.end)
        rest, uses = ~inside, words.counts.loc[clue.term]
        if clue.slope:
            before, since = (
                int(re.search(rf"{word} (\d+)", clue.said)[1]) for word in ("before", "since")
            )
            early, late = starts < before, starts >= since
            common, rest = (late, early) if "on the rise" in clue.said else (early, late)
            assert list(inside) == list(common)
            assert clue.slope == (1 if common is late else -1)
        rates = [max(uses[part].sum(), 1) / words.totals[part].sum() for part in (inside, rest)]
        said = re.search(r"it (?:is|was) (over )?(\d+|twice)", clue.said)
        times = 2 if said[2] == "twice" else int(said[2])
        assert rates[0] / rates[1] > 100 if said[1] else round(rates[0] / rates[1]) == times


def test_the_papers_signs_are_the_known_ones(shipped):
    clues = Clues(shipped.words, shipped.scale)
    text = "An invented Java applet and its LLMs, with the usual tools.".split()
    new, old = (clue for clue in clues.of(text, 2024.5, []) if not clue.slope)
    assert (new.phrase, new.said[:24]) == ("LLMs", "points to 2023 or later,")
    assert new.use[-1] > 10 * new.use[10]
    assert old.phrase == "Java"
    assert old.start < 2005 < old.end < 2020


def test_a_spike_in_a_lasting_term_is_no_clue_but_a_short_fashion_is(shipped):
    clues = Clues(shipped.words, shipped.scale)
    assert clues.of(["control system"], 2001.5, [], is_prose=False) == []
    assert clues.of(["drawings"], 2004.5, []) == []
    (fashion,) = clues.of(["grid computing"], 2004.5, [], is_prose=False)
    assert 2000 < fashion.start < 2004 < fashion.end < 2009


def test_a_phrase_that_fades_too_slowly_for_an_era_is_still_a_clue(shipped):
    clues = Clues(shipped.words, shipped.scale)
    (clue,) = clues.of(["Lie"], 2004.5, [-40])
    assert clues.of(["Lie"], 2004.5, [-2]) == []
    assert (clue.slope, clue.start, clue.end) == (-1, 2000, 2005)
    assert clue.use[0] > 1.5 * clue.use[-1]


def test_of_two_signs_the_one_that_is_visibly_tinted_is_worth_more(shipped):
    clues = Clues(shipped.words, shipped.scale)
    (pale,), (deep,) = (clues.of(["LLMs"], 2024.5, [tint]) for tint in (2, 40))
    assert pale.worth < deep.worth


def test_a_keyword_of_two_words_is_a_clue_and_two_keywords_are_not(shipped):
    clues = Clues(shipped.words, shipped.scale)
    (clue,) = clues.of(["deep learning"], 2020.5, [40], is_prose=False)
    assert clue.term == "deep learning"
    found = clues.of(["deep", "learning"], 2020.5, [40, 40], is_prose=False)
    assert {each.term for each in found} <= {"deep", "learning"}


def test_the_passages_of_a_few_documents_make_no_era(speeches):
    def eras(documents):
        clues = Clues(speeches.words, speeches.scale, documents)
        return [(clue.start, clue.end) for clue in clues.of(["Kansas"], 1857.5, [])]

    assert eras(speeches.documents) == [(1850, 1870)]
    few = speeches.documents[::10]
    for start, end in eras(few):
        assert few["target"].between(start, end).sum() >= 5
    assert eras(few[:9]) == []


def test_only_words_worth_a_look_lead_to_their_curves(shipped):
    words = ["Theory", "of", "the", "robots"]
    assert Clues(shipped.words, shipped.scale).with_a_curve(words, [-40] * 4) == [0, 3]


def test_a_sign_that_the_model_reads_the_other_way_is_no_clue(shipped):
    clues = Clues(shipped.words, shipped.scale)
    assert [len(clues.of(["LLMs"], 2024.5, [tint])) for tint in (40, -40)] == [1, 0]


def test_texts_that_say_nothing_of_their_dates_have_no_clues(shuffled_run):
    assert clues_in(shuffled_run) == []


@pytest.mark.parametrize("name", ["rating_run", "number_run"])
def test_a_clue_to_a_number_speaks_of_no_years(request, name):
    sentences = {clue.said for _, clue in clues_in(request.getfixturevalue(name), 1)}
    assert sentences
    assert not [
        each for each in sentences if re.search("later|earlier|when|before|fading|rise", each)
    ]
