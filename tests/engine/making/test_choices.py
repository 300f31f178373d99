"""What a game's maker strikes out stays out. All texts are invented."""

from engine.making.games import Choices
from engine.making.thinning import MOST_CHARACTERS, thinned

FIRST, SECRET, LAST = "The ice has gone.", "Anna left him in 1855.", "The mill turns again."


def test_a_struck_sentence_stays_out_however_the_cards_are_cut():
    choices = Choices().without_card("letter", f"{FIRST} {SECRET}")
    assert choices.strikes("letter", f"{SECRET} {LAST}")
    assert choices.strikes("letter", f"Anna left him in ____. {LAST}")
    assert not choices.strikes("letter", LAST) and not choices.strikes("diary", FIRST)


def test_a_card_that_is_ticked_again_brings_back_only_its_own_sentences():
    choices = Choices().without_card("letter", f"{FIRST} {SECRET}").with_card("letter", FIRST)
    assert not choices.strikes("letter", FIRST) and choices.strikes("letter", SECRET)


def test_only_the_long_documents_are_thinned_and_up_to_their_ends():
    long = " ".join(f"The mill turned on day {n} of that long year." for n in range(50_000))
    assert len(long) > MOST_CHARACTERS
    shorter, short = thinned([long, FIRST])
    assert short == FIRST and len(shorter) < 0.6 * len(long)
    assert "day 499" in shorter[-1000:]
