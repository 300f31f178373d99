"""The pairs of a game, as the dealer of the app and the site finds them."""

from engine.quiz.dealing import Settings
from engine.quiz.game import Round
from engine.views.game.dealer import Dealer


def rounds_of(run, seed, **settings):
    hands = Dealer(run).hands("pairs", Settings(seed, **settings))
    return [Round(hand.cards, hand.why_keywords) for hand in hands]


def who_is_right(played, weights):
    """Tell for each dater and the blend whether it puts a round's cards in order."""
    guesses = played.guesses(weights).items()
    return {name: dates[played.newer] > dates[1 - played.newer] for name, dates in guesses}
