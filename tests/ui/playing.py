"""The browser's half of a game, for tests that have no browser."""

from ui.games import BOARD

from .live import mounted

_NOT_SHOWN = ("check", "colour", "deck", "key", "link", "mode", "run", "screen", "usual")


class Player:
    """Asks a visited page for a game: at `link`, or else at the page's own parameters."""

    def __init__(self, app, **link):
        self.app, page = app, board(app)["page"]
        link = link or {name: _one(value) for name, value in app.query_params.items()}
        mode = page["screen"] if page["screen"] in page["texts"]["titles"] else "pairs"
        request = {"id": repr(link), "run": page["texts"]["run"], "mode": mode, "link": link}
        app.session_state[BOARD] = {"request": request}
        assert [error.message for error in app.run().exception] == []
        view = board(app)
        self.page, self.game, self.error = (
            view["page"],
            view["reply"]["game"],
            view["reply"]["error"],
        )

    @property
    def words(self):
        """All that Python has worded for the player."""
        return " ".join(strings([self.page, self.game, self.error]))


def board(app):
    return next(view for view in mounted(app) if "reply" in view)


def strings(view):
    if isinstance(view, dict):
        view = [value for name, value in view.items() if name not in _NOT_SHOWN]
    if isinstance(view, list):
        return [each for part in view for each in strings(part)]
    return [view] * isinstance(view, str)


def _one(value):
    return value[-1] if isinstance(value, list) else value
