"""The daily games, and the run with three lives."""

from datetime import date, timedelta

import numpy as np
import pytest

from engine.quiz import themes
from engine.quiz.daily import daily_seed
from engine.quiz.dealing import LEVELS, Settings, deal
from engine.quiz.ease import EASE
from engine.quiz.guessing import deal_guesses
from engine.quiz.lives import deal_narrowing


def dailies(run, count):
    days = (date(2027, 11, 20) + timedelta(n) for n in range(count))
    return [Settings(daily_seed(day), deck=themes.offered(run)[0]) for day in days]


@pytest.mark.parametrize("name", ["shipped", "speeches"])
def test_no_text_returns_within_90_days(request, name):
    run, last_seen, games = request.getfixturevalue(name), {}, set()
    as_planned = 0
    for day, settings in enumerate(dailies(run, 100)):
        pairs = deal(run, settings, settings.generator())
        as_planned += [band for *_, band in pairs] == LEVELS["mixed"]
        games.add(frozenset(frozenset(pair[:2]) for pair in pairs))
        shown = [("pairs", place) for pair in pairs for place in pair[:2]]
        shown += [("guess", place) for place in deal_guesses(run, settings)]
        assert len({place for _, place in shown}) == 28
        assert all(day - last_seen.get(each, -100) > 90 for each in shown)
        in_either_game = [(mode, place) for _, place in shown for mode in ("pairs", "guess")]
        assert all(day - last_seen.get(each, -100) >= 45 for each in in_either_game)
        last_seen |= dict.fromkeys(shown, day)
    assert len(games) == 100
    assert as_planned >= 95


def test_the_daily_papers_are_among_the_easiest_third(shipped):
    ease = shipped.source.read(EASE)["ease"].to_numpy()
    usual = ease[themes.members(shipped, "all")]
    assert ease[themes.members(shipped, "readable")].min() > np.quantile(usual, 2 / 3)


@pytest.mark.parametrize("name", ["smallest_run", "rating_run"])
def test_a_small_deck_has_a_daily_game_too(request, name):
    run = request.getfixturevalue(name)
    for settings in dailies(run, 3):
        assert len(deal(run, settings, settings.generator())) >= 3


@pytest.mark.parametrize("name", ["shipped", "speeches", "rating_run"])
def test_with_three_lives_the_gap_narrows_to_the_smallest(request, name):
    run = request.getfixturevalue(name)
    pairs = np.array(deal_narrowing(run, Settings("1", deck=themes.offered(run)[0])))
    gaps = np.ptp(run.deck["target"].to_numpy()[pairs], axis=1)
    assert len(set(pairs.ravel())) == pairs.size
    assert (np.diff(gaps) <= 0).all()
    assert gaps[0] >= 3 * gaps[-1]
    assert gaps[-1] == pytest.approx(run.scale.min_gap, rel=0.05)
