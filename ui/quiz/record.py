"""The player's record, from the games in their browser, and the player as a model."""

import math
from collections.abc import Collection
from html import escape

import streamlit as st

from engine.evaluation.intervals import Floats, Interval
from engine.quiz import guessing, record
from engine.quiz.dealing import today
from engine.quiz.saved import GUESS, PAIRS, WORDS, Saved, read_games
from engine.run import BLEND, Run
from engine.scale import Scale
from engine.views.figures.game import you_as_a_model

from .. import charts, loaders
from . import board, parts
from .guess import over_all_games
from .playing import Reply, Request, deck_of

_GAMES_LISTED = 12


@st.fragment
def show(run: Run) -> None:
    state, deck = st.session_state, deck_of(run)

    def respond(request: Request) -> Reply:
        state["record"] = list(read_games(request.games, deck, today()).values())
        return Reply(_summary(run, state["record"]))

    board.mount(run, "record", respond)
    if "record" in state:
        _as_a_model(run, record.results(state["record"], deck, PAIRS))


def _summary(run: Run, games: Collection[Saved]) -> str:
    scale, deck = run.scale, deck_of(run)
    figures = dict(zip(("won", "drawn", "lost"), map(str, record.tally(games, deck)), strict=True))
    inside = parts.tiles(figures | {"daily streak": str(record.streak(games, today()))})
    names = {PAIRS: "Quiz", GUESS: f"Guess the {scale.word('year', 'score')}", WORDS: "Words"}
    if len(guesses := record.results(games, deck, GUESS)):
        shares = {"The model": 0, "Half and half": 0.5, "You": 1}
        misses = {n: scale.number(guessing.misses(guesses, s).mean()) for n, s in shares.items()}
        inside += f"<h2>{names[GUESS]}: mean miss in {escape(scale.unit)}</h2>{parts.tiles(misses)}"
        inside += parts.paragraph(over_all_games(guesses.tolist()), "aside")
    mine = [game for game in games if game.deck == deck and game.mode in names]
    chips = "".join(
        parts.page_link(
            f"{names[game.mode]}{' (daily)' * (game.link.get('seed') == game.day.isoformat())}, "
            f"{game.day:%b} {game.day.day}: {_standing(game)}",
            "quiz" if game.mode == PAIRS else game.mode,
            "chip",
            **game.link | ({"play": "1"} if game.mode == WORDS else {}),
        )
        for game in reversed(mine[-_GAMES_LISTED:])
    )
    inside += f"<fieldset><legend>Your last games</legend>{chips}</fieldset>" * bool(chips)
    forget = parts.button("Clear them", "primary forget", do="open")
    sure = parts.paragraph("Every saved game, your record and your streak go for good.") + forget
    buttons = parts.page_link("Play", "quiz", "primary")
    buttons += parts.sheet("forget", "Clear my games", sure) * bool(games)
    return (
        f'<section class="play record"><header><h1>Your record</h1></header>{inside}'
        f"{parts.paragraph('Your games are kept in this browser alone.', 'aside')}"
        f'<div class="buttons">{buttons}</div></section>'
    )


def _standing(game: Saved) -> str:
    if not game.is_finished:
        return f"round {game.current + 1} of {game.rounds}"
    if game.mode == GUESS:
        closer = (guessing.misses(game.results, 1) <= guessing.misses(game.results, 0)).sum()
        return f"closer in {closer} of {game.rounds}"
    _, you, model = map(sum, zip(*game.results, strict=True))
    if game.mode == WORDS:
        return f"{you:.0f} of {game.rounds}"
    return f"{'won' if you > model else 'lost' if you < model else 'drawn'} {you:.0f}–{model:.0f}"


def _as_a_model(run: Run, answers: Floats) -> None:
    st.header("You, as a model", anchor=False)
    if (missing := record.FEWEST_ANSWERS - len(answers)) > 0:
        st.markdown(f"Answer {missing} more in the quiz, and we will measure you as we do a model.")
        return
    (gaps, you, model), scale = answers.T, run.scale
    yours, its = (record.sigma(gaps, right, scale.min_gap) for right in (you, model))
    verdict = {
        1: "You are ahead by more than luck.",
        0: "So far, luck could explain any difference.",
        -1: "The model is ahead by more than luck.",
    }[record.leader(you, model)]
    st.markdown(
        f"Of {len(answers)} pairs you got **{you.sum():.0f}** right, and the model "
        f"**{model.sum():.0f}**. {verdict}\n\n"
        f"Think of yourself as guessing each {scale.item}'s {scale.label} with some noise, σ: the "
        f"less, the better. Yours {_in_words(yours, scale)}. On the same pairs, the model's "
        f"{_in_words(its, scale)}."
    )
    chart = you_as_a_model(record.by_gap(gaps, you), yours, loaders.scores(run)[BLEND], scale)
    charts.show(chart, "you-as-a-model")
    st.caption(
        f"The model's points are from all pairs of unseen {scale.items}. Bars and any band are 95% "
        "intervals. Decks that are picked by the model's answers do not count."
    )


def _in_words(sigma: Interval, scale: Scale) -> str:
    if math.isinf(sigma.high):
        return "cannot be measured yet, as the answers could be a coin's"
    if sigma.low == 0:
        return f"is at most {scale.amount(sigma.high)}, with 95% confidence"
    span = f"{scale.number(sigma.low)} to {scale.number(sigma.high)}"
    return f"is **{scale.amount(sigma.value)}** (95% interval {span})"
