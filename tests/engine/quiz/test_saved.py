"""The saved game as a state machine, its stored formats, and what games add up to."""

import json
import random
from dataclasses import replace
from datetime import date, timedelta
from types import SimpleNamespace

import numpy as np
import pytest

from engine import config
from engine.evaluation import phi
from engine.quiz import guessing, record
from engine.quiz.saved import GUESS, PAIRS, Saved, read_games, unfinished

TODAY = date(2026, 3, 1)
NEW = Saved("deck", PAIRS, {"seed": "1"}, 3, TODAY)


def stored(version):
    return json.loads((config.PROJECT / f"tests/stored/game-{version}.json").read_bytes())


def finished(you=1, model=0, **fields):
    game = replace(NEW, **fields)
    for number in range(game.rounds):
        game = game.answer(number, 0, (5, you, model)).advance(number)
    return game


def test_an_answer_counts_once_and_no_round_is_skipped():
    assert NEW.advance(0) == NEW.answer(1, 0, (5, 1, 1)) == NEW
    game = NEW.answer(0, 1, (5, 1, 0), on_keywords=True).answer(0, 0, (5, 0, 0))
    assert (game.revealed, game.picks, game.keyword_rounds) == (True, (1,), (0,))
    game = game.advance(0).advance(0).answer(0, 0, (5, 0, 0))
    assert (game.revealed, game.current, game.results) == (False, 1, ((5, 1, 0),))


@pytest.mark.parametrize("seed", range(5))
def test_any_moves_leave_a_game_that_only_grows_and_survives_storage(seed):
    rng, game = random.Random(seed), NEW
    for _ in range(200):
        before, number = game, rng.randint(-1, 4)
        game = rng.choice([game.advance(number), game.answer(number, rng.random(), (5, 1, 0))])
        assert game.picks[: len(before.picks)] == before.picks
        assert game.current - before.current in (0, 1)
        assert read_games([json.loads(json.dumps(game.stored()))], "", TODAY) == {game.key: game}
    assert game.over
    assert game.is_finished


def test_both_stored_versions_open():
    (first,) = read_games([stored(1)], "deck", TODAY).values()
    assert (first.key, first.picks, first.current) == (NEW.key, (0, 1, 1), 3)
    (second,) = read_games([stored(2)], "another", TODAY).values()
    assert json.loads(json.dumps(second.stored())) == stored(2)


@pytest.mark.parametrize(
    "damage",
    [{"version": 3}, {"current": 9}, {"picks": "ab"}, {"link": 1}, {"results": [[1, None, 1]]}],
)
def test_a_damaged_game_does_not_spoil_the_others(damage):
    games = [stored(2) | damage, None, [], "text", NEW.stored()]
    assert list(read_games(games, "deck", TODAY).values()) == [NEW]


def test_play_goes_on_with_the_last_game_unless_it_is_over():
    begun = replace(NEW.answer(0, 0, (5, 1, 1)), link={"seed": "2"})
    assert unfinished([finished(), begun], "deck", PAIRS) == begun
    assert unfinished([begun, finished()], "deck", PAIRS) is None
    assert unfinished([begun], "another", PAIRS) is unfinished([begun], "deck", GUESS) is None


@pytest.mark.parametrize(
    ("days_ago", "expected"), [([], 0), ([0], 1), ([1, 2], 2), ([0, 1, 3], 2), ([2, 3], 0)]
)
def test_the_streak(days_ago, expected):
    days = [TODAY - timedelta(n) for n in days_ago]
    games = [finished(link={"seed": str(day)}, day=day) for day in days]
    late = finished(link={"seed": str(TODAY - timedelta(2))}, day=TODAY)
    unfinished_today = replace(NEW, link={"seed": str(TODAY)})
    assert record.streak([*games, late, unfinished_today], TODAY) == expected


def test_the_record_leaves_out_other_decks_and_pairs_picked_to_trip_the_model():
    games = [finished(), finished(), finished(1, 1), finished(0, 1), NEW.answer(0, 0, (5, 1, 0))]
    games += [finished(link={"seed": "1", "deck": "fooled"}), finished(deck="another")]
    assert record.tally(games, "deck") == (2, 1, 1)
    assert len(record.results(games, "deck", PAIRS)) == 13


def test_a_players_sigma_is_the_models_fit_and_its_interval_covers():
    rng, covered = np.random.default_rng(0), []
    for _ in range(100):
        gaps = rng.uniform(2, 20, 40)
        right = (rng.random(40) < phi.curve(gaps, 8)).astype(float)
        sigma = record.sigma(gaps, right, 2)
        covered.append(sigma.low <= 8 <= sigma.high)
    each_alone = SimpleNamespace(mean_gaps=gaps, counts=np.ones(40), edges=[2])
    assert sigma.value == pytest.approx(phi.fit_sigma(each_alone, right), rel=0.005)
    assert 0.9 <= np.mean(covered) < 1


def test_few_answers_bound_sigma_on_one_side_only():
    gaps = np.linspace(2, 20, 10)
    perfect, coin = record.sigma(gaps, np.ones(10), 2), record.sigma(gaps, np.arange(10) % 2, 2)
    assert perfect.low == 0 < perfect.high < np.inf == coin.high


def test_a_lead_is_claimed_only_beyond_luck():
    ones, zeros = np.ones(6), np.zeros(6)
    assert (record.leader(ones, zeros), record.leader(zeros, ones)) == (1, -1)
    assert record.leader(ones[:5], zeros[:5]) == record.leader(ones, ones) == 0


def test_errors_on_both_sides_cancel_in_a_blend():
    results = [(2000, 2004, 1998), (2010, 2012, 2016)]
    assert [guessing.misses(results, s).tolist() for s in (1, 0, 0.5)] == [[4, 2], [2, 6], [1, 4]]
    assert guessing.on_both_sides(results) == 1
    assert [gain.value for gain in guessing.gains(results)] == [0.5, 1.5]
