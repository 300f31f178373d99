"""A game's whole screen: the title, the score, the mode's own view, and the way on."""

from collections.abc import Collection
from html import escape

from engine.quiz import record
from engine.quiz.dealing import daily, today
from engine.quiz.saved import Saved

from . import options, parts
from .mode import Mode, View

_MORE_TEXT = (
    "For the full text, run <code>whichnewer fetch --deck</code> while online, or set "
    "<code>WHICHNEWER_CORPUS</code>."
)


def of_a_round(game: Mode, saved: Saved, view: View, notice: str) -> str:
    number, buttons, notes = saved.current, view.buttons, parts.paragraph(notice, "notice")
    if saved.picks:
        marks = parts.pips([game.is_good(each) for each in saved.results], number, game.rounds)
        status = f'{marks}<span class="score">{game.score(saved)}</span>'
    else:
        status = parts.paragraph(game.lead, "lead")
    if saved.revealed:
        label = "See the result" if number + 1 == game.rounds else "Next"
        move = "finish" if number + 1 == game.rounds else "next"
        buttons += parts.button(label, "primary next", "Enter", do=move, round=number)
        kind = "right" if game.is_good(saved.results[-1]) else "wrong"
        verdict = f'<b class="{kind}">{escape(view.verdict)}</b> {escape(view.remark)}'
        words = f'{notes}<p class="verdict" role="status">{verdict}</p>'
    else:
        about = options.describe(game.run, game.settings, game.weights)
        words = notes or parts.paragraph(about or view.remark, "aside")
        if why := game.why_keywords(number):
            because = f"<p>These are keyword cards, because {escape(why)}.</p><p>{_MORE_TEXT}</p>"
            buttons = parts.sheet("keywords", "Why keywords?", because) + buttons
    return (
        f'<section class="play round {game.name} {"revealed" if saved.revealed else "open"}" '
        f'data-round="{number}">{_header(game)}<div class="status">{status}</div>'
        f'<div class="table">{view.table}</div>{view.legend}'
        f'<footer>{words}<div class="buttons">{buttons}</div></footer></section>'
    )


def of_the_end(
    game: Mode, saved: Saved, games: Collection[Saved], address: str, notice: str
) -> str:
    view, days = game.ending(saved, games), record.streak(games, today())
    has_played_today = any(g.is_finished and g.link.get("seed") == daily().seed for g in games)
    streak = f"Daily streak: {days} {'day' if days == 1 else 'days'}. " * bool(days)
    streak += "A new daily game comes at midnight UTC." * has_played_today
    invitation = parts.button("Play today's daily game", do="daily") * (not has_played_today)
    result = escape("\n".join([game.title, *game.boast(saved), address]))
    share = parts.sheet(
        "share",
        "Challenge a friend",
        f'<textarea readonly rows="6" aria-label="Your result">{result}</textarea>'
        "<p>The link deals your friend the same game.</p>"
        '<button class="primary" data-share="1">Copy</button>',
    )
    return (
        f'<section class="play over {game.name}">{_header(game)}{parts.paragraph(notice, "notice")}'
        f'<h2 class="result" role="status">{escape(view.verdict)}</h2>{view.table}'
        f'<div class="buttons">{share}{parts.button("Play again", "primary", do="new")}</div>'
        f'<div class="buttons">{invitation}</div>'
        f'<div class="buttons more">{view.buttons}</div>'
        f"{parts.paragraph(streak, 'aside streak')}</section>"
    )


def _header(game: Mode) -> str:
    buttons = parts.button("Daily", do="daily") + parts.button("New", do="new")
    buttons += parts.button("Options", do="options") * game.has_options
    return f"<header><h1>{escape(game.title)}</h1><nav>{buttons}</nav></header>"
