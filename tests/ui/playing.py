"""The browser's half of a game, for tests that have no browser."""

import html
import json
import re

from ui.quiz.board import REQUEST
from ui.quiz.playing import Request


class Player:
    """Opens the game of a visited page, at `link` or else at the page's own parameters."""

    def __init__(self, app, games=(), **link):
        self.app, self.games = app, dict(enumerate(games))
        self.link = link or {name: _one(value) for name, value in app.query_params.items()}
        self.move(do="open")

    def move(self, **move):
        self.app.session_state[REQUEST] = Request(
            id="1", move=move, link=self.link, games=list(self.games.values())
        )
        assert [error.message for error in self.app.run().exception] == []
        reply = json.loads(self.app.get("bidi_component")[0].proto.json)["reply"]
        self.html, self.link, self.is_partial = (
            reply["html"],
            reply["link"] or self.link,
            reply["is_partial"],
        )
        self.games |= reply["save"]
        return self

    def tap(self, label):
        """The button with this label."""
        found = re.search(rf'data-move="([^"]*)"[^>]*>{re.escape(label)}</button>', self.html)
        return self.move(**json.loads(html.unescape(found[1])))

    def answer(self, pick):
        """A side, or a value on the slider."""
        number = int(re.search(r'data-round="(\d+)"', self.html)[1])
        return self.move(do="answer", round=number, pick=pick)

    def go_on(self):
        return self.tap("See the result" if "See the result" in self.html else "Next")

    @property
    def words(self):
        """All that the player can read."""
        return " ".join(html.unescape(re.sub("<.*?>", " ", self.html)).split())


def _one(value):
    return value[-1] if isinstance(value, list) else value
